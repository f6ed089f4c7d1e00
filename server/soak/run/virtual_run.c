#include "server/soak/run/virtual_run.h"

#include <uv.h>

#include "server/maps/mapload.h"
#include "server/match/match.h"
#include "server/record/recorder.h"
#include "server/soak/run/stop.h"
#include "server/soak/troupe/troupe.h"
#include "shared/game/map/catalogue.h"
#include "shared/math/hash.h"

enum { HALF_TICK_HZ = 2 * TICK_HZ };

typedef struct {
    const Plan *plan;
    Results *results;
    Recorder *recorder;
    Audit *audit;
    Match *match;
    Frame frame;
    uint64_t hash;
    uint64_t audit_ns; /* In the last tick, and no part of the server's cost. */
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
    recorder_on_tick(run->recorder, world);
}

static MatchOptions options_for(VirtualRun *run)
{
    const Plan *plan = run->plan;
    MatchOptions options = match_options_defaults();
    options.seed = plan->seed;
    options.first_tick = plan->first_tick;
    options.tuning = plan->tuning;
    options.rotation[0] = (RoundSetup){plan->map, plan->has_mode, plan->mode};
    options.rotation_count = 1;
    options.enemies =
        plan->settings->enemies == UNNAMED ? MAP_ENEMIES_TO_SUIT : plan->settings->enemies;
    options.max_clients = plan_max_clients(plan);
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

static void take_detour(VirtualRun *run, uint64_t frame)
{
    const Plan *plan = run->plan;
    bool going = frame == (uint64_t)plan->detour_frames[0];
    if (going || frame == (uint64_t)plan->detour_frames[1]) {
        RoundSetup stage = {going ? CATALOGUE_RANDOM_MAP : plan->map, plan->has_mode, plan->mode};
        match_change_map(run->match, &stage, (Completion){0});
    }
}

static void step_server(VirtualRun *run, uint64_t now_ns)
{
    if (match_is_idle(run->match)) {
        match_poll(run->match, now_ns);
        return;
    }
    uint64_t start_ns = uv_hrtime();
    match_tick(run->match, now_ns);
    histogram_add(&run->results->tick_ns, uv_hrtime() - start_ns - run->audit_ns);
}

/* Reading the process's memory costs more than a tick, so it is done only once a second. */
static void measure_server(Results *results, const Troupe *troupe)
{
    bool wants_start = results->server.rss.start_kib == 0 && troupe_has_settled(troupe);
    if (wants_start || (results->totals.ticks + 1) % TICK_HZ == 0) {
        results_measure_own_server(results);
    }
    if (wants_start) {
        results_mark_start_memory(results);
    }
}

static void play(VirtualRun *run, Troupe *troupe, Progress *progress)
{
    Results *results = run->results;
    uint64_t start_ns = uv_hrtime();
    for (uint64_t tick = 1; !troupe_is_done(troupe); tick++) {
        take_detour(run, tick);
        step_server(run, clock_ns(2 * tick));
        for (int bot = 0; bot < run->plan->bots; bot++) {
            troupe_play(troupe, bot, clock_ns(2 * tick + 1));
        }
        troupe_review(troupe, clock_ns(2 * tick + 1));
        measure_server(results, troupe);
        progress_show(progress, results);
        troupe_stop(troupe, stop_cause());
    }
    results->wall_seconds = (double)(uv_hrtime() - start_ns) / 1e9;
    results_measure_own_server(results);
}

static void collect_from_server(VirtualRun *run)
{
    Findings *findings = &run->results->findings;
    int count;
    const Violation *violations = match_violations(run->match, &count);
    for (int i = 0; i < count; i++) {
        findings_add(findings, violations[i].invariant, violations[i].tick, "%s",
                     violations[i].detail);
    }
    findings->total += match_counters(run->match).violations - (uint64_t)count;
    if (run->plan->settings->seeds == 0) { /* A sweep's runs share the process. */
        results_check_memory(run->results);
    }
    run->results->totals.hash = hash_u64(run->hash, world_hash(match_world(run->match)));
}

static bool host_and_play(VirtualRun *run, Progress *progress, Error *error)
{
    MatchOptions options = options_for(run);
    VirtualNetwork *network = virtual_network_create(run->plan->seed);
    Transport *transport = virtual_transport_create(
        network,
        (TransportOptions){.listen = true, .peer_limit = match_peer_limit(options.max_clients)});
    run->audit = audit_create(transport, &run->results->findings);
    run->match = match_create(&options, transport, error);
    Route route = {transport_address(transport), network, run->audit};
    Troupe *troupe =
        run->match ? troupe_create(run->plan, route, run->results, clock_ns(0), error) : NULL;
    bool started = troupe != NULL;
    if (started) {
        play(run, troupe, progress);
        collect_from_server(run);
        troupe_destroy(troupe);
    }
    if (run->match) {
        match_destroy(run->match);
    }
    audit_destroy(run->audit);
    frame_release(&run->frame);
    transport_destroy(transport);
    virtual_network_destroy(network);
    return started;
}

bool virtual_run(const Plan *plan, const OutPath *recording, Results *results, Progress *progress,
                 Error *error)
{
    VirtualRun run = {.plan = plan, .results = results, .hash = HASH_START};
    if (recording->text[0]) {
        run.recorder = recorder_open(recording->text, error);
        if (!run.recorder) {
            return false;
        }
    }
    char repeat_command[REPEAT_COMMAND_BYTES];
    settings_repeat_command(plan->settings, plan->seed, 1, repeat_command);
    stop_note_repeat_command(repeat_command);
    bool started = host_and_play(&run, progress, error);
    stop_note_repeat_command(NULL);
    recorder_close(run.recorder);
    results_close_run(results);
    return started;
}
