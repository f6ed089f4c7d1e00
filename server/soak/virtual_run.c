#include "server/soak/virtual_run.h"

#include <uv.h>

#include "server/maps/generator/generator.h"
#include "server/match/match.h"
#include "server/match/match_types.h"
#include "server/record/recorder.h"
#include "server/soak/audit.h"
#include "server/soak/load_generator.h"
#include "server/soak/run_control.h"
#include "server/soak/web_door.h"
#include "shared/game/map/catalogue.h"
#include "shared/math/hash.h"
#include "shared/platform/thread_pool.h"

enum { HALF_TICK_HZ = 2 * TICK_HZ };

typedef struct {
    const Scenario *scenario;
    Results *results;
    Recorder *recorder;
    Audit *audit;
    Match *match;
    WebDoor *door; /* NULL unless a bot joins as a browser. */
    Frame frame;
    uint64_t hash;
    uint64_t audit_ns;  /* In the last tick, and no part of the server's cost. */
    const Trial *trial; /* NULL for an ordinary run. */
    TrialOutcome outcome;
} VirtualRun;

static void on_map(void *context, const World *world, const MapBlob *packed)
{
    const VirtualRun *run = context;
    audit_on_map(run->audit, world);
    recorder_on_map(run->recorder, packed);
}

static void on_tick(void *context, const World *world)
{
    VirtualRun *run = context;
    uint64_t start_ns = uv_hrtime();
    frame_capture(&run->frame, world);
    run->hash = hash_u64(run->hash, frame_checksum(&run->frame));
    audit_on_tick(run->audit, world, &run->frame);
    run->audit_ns = uv_hrtime() - start_ns;
    if (!run->trial || world_tick(world) >= run->trial->record_from) {
        recorder_on_tick(run->recorder, world);
    }
}

static MatchOptions options_for(VirtualRun *run)
{
    const Scenario *scenario = run->scenario;
    MatchOptions options = match_options_defaults();
    options.seed = scenario->seed;
    options.first_tick = scenario->first_tick;
    options.tuning = scenario->tuning;
    options.rotation[0] = (RoundSetup){scenario->map, scenario->has_mode, scenario->mode};
    options.rotation_count = 1;
    options.enemies =
        scenario->settings->enemies == UNSET ? MAP_ENEMIES_TO_SUIT : scenario->settings->enemies;
    options.max_clients = scenario_max_clients(scenario);
    options.check_invariants = true;
    options.hooks = (MatchHooks){.context = run, .on_map = on_map, .on_tick = on_tick};
    return options;
}

/* The server steps at the start of each tick's time, and the bots halfway through it. */
static uint64_t clock_ns(uint64_t half_ticks)
{
    uint64_t seconds = 1 + half_ticks / HALF_TICK_HZ;
    return seconds * NS_PER_S + half_ticks % HALF_TICK_HZ * NS_PER_S / HALF_TICK_HZ;
}

static void change_map_if_due(VirtualRun *run, uint64_t frame)
{
    const Scenario *scenario = run->scenario;
    bool going = frame == (uint64_t)scenario->map_change_frames[0];
    if (going || frame == (uint64_t)scenario->map_change_frames[1]) {
        RoundSetup setup = {going ? CATALOGUE_RANDOM_MAP : scenario->map, scenario->has_mode,
                            scenario->mode};
        match_change_map(run->match, &setup, (Completion){0});
    }
}

static void step_server(VirtualRun *run, uint64_t now_ns)
{
    web_door_poll(run->door, now_ns);
    if (match_is_idle(run->match)) {
        match_poll(run->match, now_ns);
        return;
    }
    uint64_t start_ns = uv_hrtime();
    match_tick(run->match, now_ns);
    histogram_add(&run->results->server.ticks, uv_hrtime() - start_ns - run->audit_ns);
}

/* Reading the process's memory costs more than a tick, so it is done only once a second. */
static void measure_server(Results *results, const LoadGenerator *load)
{
    bool wants_start = results->server.rss.start_kib == 0 && load_generator_has_ramped_up(load);
    if (wants_start || (results->totals.ticks + 1) % TICK_HZ == 0) {
        results_measure_own_server(results);
    }
    if (wants_start) {
        results_mark_start_memory(results);
    }
}

static void note_if_sought(VirtualRun *run, const char *invariant, Tick tick)
{
    if (!run->outcome.broke && strcmp(invariant, run->trial->invariant) == 0) {
        run->outcome = (TrialOutcome){true, run->results->totals.ticks, tick};
    }
}

static bool trial_is_over(VirtualRun *run)
{
    if (!run->trial) {
        return false;
    }
    const ViolationLog *log = &run->results->violations;
    for (int i = 0; i < log->kept_count; i++) {
        note_if_sought(run, log->kept[i].invariant, log->kept[i].tick);
    }
    int count;
    const Violation *found = match_violations(run->match, &count);
    for (int i = 0; i < count; i++) {
        note_if_sought(run, found[i].invariant, found[i].tick);
    }
    return (run->outcome.broke && !run->recorder) || run_control_stop_cause() ||
           uv_hrtime() >= run->trial->deadline_ns;
}

static void play_in_virtual_time(VirtualRun *run, LoadGenerator *load, Progress *progress)
{
    Results *results = run->results;
    uint64_t start_ns = uv_hrtime();
    for (uint64_t tick = 1; !trial_is_over(run) && !load_generator_is_done(load); tick++) {
        change_map_if_due(run, tick);
        step_server(run, clock_ns(2 * tick));
        for (int bot = 0; bot < run->scenario->bots; bot++) {
            load_generator_step_bot(load, bot, clock_ns(2 * tick + 1));
        }
        load_generator_end_frame(load, clock_ns(2 * tick + 1));
        measure_server(results, load);
        progress_show(progress, results);
        load_generator_stop(load, run_control_stop_cause());
    }
    results->wall_seconds = (double)(uv_hrtime() - start_ns) / 1e9;
    results_measure_own_server(results);
}

static void collect_from_server(VirtualRun *run)
{
    ViolationLog *violations = &run->results->violations;
    int count;
    const Violation *found = match_violations(run->match, &count);
    for (int i = 0; i < count; i++) {
        violations_add(violations, found[i].invariant, found[i].tick, "%s", found[i].detail);
    }
    violations->total += match_counters(run->match).violations - (uint64_t)count;
    if (run->scenario->settings->seeds == 0) { /* A sweep's runs share the process. */
        memory_check_growth(run->results);
    }
    run->results->totals.hash = hash_u64(run->hash, world_hash(match_world(run->match)));
}

static bool host_and_play(VirtualRun *run, Progress *progress, Error *error)
{
    MatchOptions options = options_for(run);
    options.workers = thread_pool_create(max_int(run->scenario->settings->threads, 1));
    VirtualNetwork *network = virtual_network_create(run->scenario->seed);
    Transport *transport = virtual_transport_create(
        network,
        (TransportOptions){.listen = true, .peer_limit = match_peer_limit(options.max_clients)});
    run->audit = audit_create(transport, &run->results->violations);
    run->match = match_create(&options, transport, error);
    bool needs_door = command_line_uses_web(run->scenario->settings);
    if (run->match && needs_door) {
        run->door = web_door_open(run->match, transport_peer_limit(transport), error);
    }
    LoadTarget target = {transport_address(transport), network, run->audit,
                         web_door_address(run->door)};
    LoadGenerator *load =
        run->match && (run->door || !needs_door)
            ? load_generator_create(run->scenario, target, run->results, clock_ns(0), error)
            : NULL;
    bool started = load != NULL;
    if (started) {
        play_in_virtual_time(run, load, progress);
        collect_from_server(run);
        load_generator_destroy(load);
    }
    if (run->match) {
        match_destroy(run->match);
    }
    thread_pool_destroy(options.workers);
    web_door_close(run->door);
    audit_destroy(run->audit);
    frame_release(&run->frame);
    transport_destroy(transport);
    virtual_network_destroy(network);
    return started;
}

bool virtual_run_play(const Scenario *scenario, const OutPath *recording, Results *results,
                      Progress *progress, Error *error)
{
    VirtualRun run = {.scenario = scenario, .results = results, .hash = HASH_START};
    if (recording->text[0]) {
        run.recorder = recorder_open(recording->text, error);
        if (!run.recorder) {
            return false;
        }
    }
    char command[REPEAT_COMMAND_BYTES];
    command_line_to_repeat(scenario->settings, scenario->seed, 1, command);
    run_control_set_repeat_command(command);
    bool started = host_and_play(&run, progress, error);
    run_control_set_repeat_command(NULL);
    recorder_close(run.recorder);
    results_close_run(results);
    return started;
}

TrialOutcome virtual_run_try(const Scenario *scenario, const Trial *trial)
{
    Error error;
    VirtualRun run = {
        .scenario = scenario, .results = results_create(scenario->seed), .trial = trial};
    run.recorder = trial->recording.text[0] ? recorder_open(trial->recording.text, &error) : NULL;
    char command[REPEAT_COMMAND_BYTES];
    command_line_to_repeat(scenario->settings, scenario->seed, 1, command);
    run_control_set_repeat_command(command);
    (void)host_and_play(&run, NULL, &error); /* One that cannot start breaks nothing. */
    run_control_set_repeat_command(NULL);
    recorder_close(run.recorder);
    results_destroy(run.results);
    return run.outcome;
}
