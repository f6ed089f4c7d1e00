#include "server/soak/runner.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#include <uv.h>

#include "protocol/transport/enet/resolver.h"
#include "server/maps/mapload.h"
#include "server/match/match.h"
#include "server/record/recorder.h"
#include "server/soak/load_generator.h"
#include "server/soak/remote_server.h"
#include "server/soak/server_process.h"
#include "server/soak/thresholds.h"
#include "server/soak/web_door.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/game/map/catalogue.h"
#include "shared/math/hash.h"
#include "shared/math/scalar.h"

/* ---- Signals and the budget ---- */

static const int crash_signals[] = {SIGABRT, SIGSEGV, SIGFPE};
static struct sigaction earlier_actions[COUNT_OF(crash_signals)];
/* Printed if this thread aborts or faults. */
static _Thread_local const char *repeat_command;
static atomic_bool signalled;
static uint64_t deadline_ns = UINT64_MAX;

static void on_stop_signal(int number)
{
    (void)number;
    signalled = true;
}

static bool write_text(const char *text)
{
    return write(STDERR_FILENO, text, strlen(text)) > 0;
}

/* On return the crash happens again, and meets whoever handled it before, such as a sanitizer. */
static void on_crash(int number)
{
    if (repeat_command && write_text("The run crashed. Repeat with: ") &&
        write_text(repeat_command)) {
        write_text("\n");
    }
    for (int i = 0; i < COUNT_OF(crash_signals); i++) {
        if (crash_signals[i] == number) {
            sigaction(number, &earlier_actions[i], NULL);
        }
    }
}

void runner_begin(double budget_s)
{
    deadline_ns = budget_s > 0 ? uv_hrtime() + (uint64_t)(budget_s * 1e9) : UINT64_MAX;
    struct sigaction stop = {.sa_handler = on_stop_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    struct sigaction crash = {.sa_handler = on_crash};
    for (int i = 0; i < COUNT_OF(crash_signals); i++) {
        sigaction(crash_signals[i], &crash, &earlier_actions[i]);
    }
}

const char *runner_stop_cause(void)
{
    if (signalled) {
        return "signal";
    }
    return uv_hrtime() >= deadline_ns ? "budget" : NULL;
}

/* ---- The progress line, on a terminal only ---- */

typedef struct {
    bool shown;
    uint64_t next_ns;
} Progress;

#define REDRAW_NS UINT64_C(250000000)
#define ERASE_LINE "\r\x1b[K"

static Progress progress_make(void)
{
    return (Progress){.shown = uv_guess_handle(fileno(stderr)) == UV_TTY};
}

/* Redraws a few times a second, however often it is called. Accepts a NULL `progress`. */
static void progress_show(Progress *progress, const Results *results)
{
    if (!progress || !progress->shown || uv_hrtime() < progress->next_ns) {
        return;
    }
    progress->next_ns = uv_hrtime() + REDRAW_NS;
    const Totals *totals = &results->totals;
    uint64_t game_s = totals->ticks / TICK_HZ;
    bool is_sweep = totals->runs > 0;
    fprintf(stderr,
            ERASE_LINE "%" PRIu64 ":%02" PRIu64 " played, %" PRIu64 " %s, %" PRIu64
                       " rounds, %" PRIu64 " kills, %" PRIu64 " violations",
            game_s / 60, game_s % 60, is_sweep ? totals->runs : totals->bots_joined,
            is_sweep ? "runs" : "bots", totals->rounds, totals->stats[BOT_STAT_KILLS],
            results->violations.total);
}

static void progress_clear(const Progress *progress)
{
    if (progress->shown) {
        fputs(ERASE_LINE, stderr);
    }
}

/* ---- One run on real sockets, against a server that we start or the one at --connect ---- */

typedef struct {
    uv_poll_t poll;
    FaultProxy *relay;
    uint64_t due_ns;
} PooledRelay;

/* Keeps the bots' relays moving between their frames. */
typedef struct {
    uv_timer_t timer;
    PooledRelay *relays;
    int count;
} RelayPool;

static void on_relay_readable(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    PooledRelay *pooled = (PooledRelay *)poll;
    pooled->due_ns = fault_proxy_pump(pooled->relay, uv_hrtime());
}

static void on_millisecond(uv_timer_t *timer)
{
    RelayPool *pool = (RelayPool *)timer;
    uint64_t now_ns = uv_hrtime();
    for (int i = 0; i < pool->count; i++) {
        if (pool->relays[i].due_ns <= now_ns) {
            pool->relays[i].due_ns = fault_proxy_pump(pool->relays[i].relay, now_ns);
        }
    }
}

static RelayPool *relay_pool_create(uv_loop_t *loop, const LoadGenerator *load, int bots)
{
    RelayPool *pool = NEW(RelayPool);
    pool->relays = NEW_ARRAY(PooledRelay, bots);
    uv_timer_init(loop, &pool->timer);
    for (int bot = 0; bot < bots; bot++) {
        if (!load_generator_relay(load, bot)) {
            continue;
        }
        PooledRelay *pooled = &pool->relays[pool->count++];
        pooled->relay = load_generator_relay(load, bot);
        uv_poll_init_socket(loop, &pooled->poll, (uv_os_sock_t)fault_proxy_socket(pooled->relay));
        uv_poll_start(&pooled->poll, UV_READABLE, on_relay_readable);
    }
    if (pool->count > 0) {
        uv_timer_start(&pool->timer, on_millisecond, 1, 1);
    }
    return pool;
}

/* Call it before the bots are destroyed. It turns the loop until its handles are closed. */
static void relay_pool_destroy(RelayPool *pool)
{
    for (int i = 0; i < pool->count; i++) {
        uv_close((uv_handle_t *)&pool->relays[i].poll, NULL);
    }
    uv_close((uv_handle_t *)&pool->timer, NULL);
    uv_run(pool->timer.loop, UV_RUN_NOWAIT);
    free(pool->relays);
    free(pool);
}

typedef struct {
    uv_timer_t timer; /* It rings at each frame, also while there are no bots, to end any wait. */
    uint64_t start_ns;
    uint64_t last_frame_ns;
    bool frame_is_due;
    const Scenario *scenario;
    const RunFiles *files;
    Results *results;
    ServerProcess *server; /* NULL with --connect. */
    RemoteServer *remote;  /* NULL without --http. */
} SocketRun;

/* Deadlines are absolute, so the frames keep to 60 Hz. Those that were missed are skipped. */
static void on_frame_due(uv_timer_t *timer)
{
    SocketRun *run = (SocketRun *)timer;
    run->frame_is_due = true;
    uv_update_time(timer->loop);
    uint64_t frame_ns = NS_PER_S / TICK_HZ;
    uint64_t wait_ns = frame_ns - (uv_hrtime() - run->start_ns) % frame_ns;
    /* libuv cuts both its clock and the wait to whole milliseconds, and must not ring early. */
    uv_timer_start(timer, on_frame_due, wait_ns / 1000000 + 2, 0);
    uv_stop(timer->loop); /* Or the turn would go on to sleep until the next frame. */
}

/* Each bot takes a socket or two, and the usual limit is 1,024. */
static void raise_open_file_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static void play_frame(SocketRun *run, LoadGenerator *load)
{
    for (int bot = 0; bot < run->scenario->bots; bot++) {
        load_generator_step_bot(load, bot, uv_hrtime());
    }
    uint64_t now_ns = uv_hrtime();
    load_generator_end_frame(load, now_ns);
    if (run->last_frame_ns > 0) {
        histogram_add(&run->results->frame_interval_us, (now_ns - run->last_frame_ns) / 1000);
    }
    run->last_frame_ns = now_ns;
}

static void play_in_real_time(SocketRun *run, LoadGenerator *load, Progress *progress)
{
    Results *results = run->results;
    while (!load_generator_is_done(load) &&
           (!run->server || server_process_poll(run->server, load_generator_has_ramped_up(load)))) {
        while (!run->frame_is_due) {
            uv_run(run->timer.loop, UV_RUN_ONCE);
        }
        run->frame_is_due = false;
        if (run->remote) {
            remote_server_poll(run->remote, load_generator_has_ramped_up(load));
        }
        play_frame(run, load);
        progress_show(progress, results);
        load_generator_stop(load, runner_stop_cause());
    }
    results->wall_seconds = load_generator_elapsed_s(load);
}

static bool join_and_play(SocketRun *run, Address address, Progress *progress, Error *error)
{
    LoadTarget target = {.server = address,
                         .web = run->server ? server_process_web_address(run->server) : address};
    LoadGenerator *load =
        load_generator_create(run->scenario, target, run->results, uv_hrtime(), error);
    if (!load) {
        return false;
    }
    RelayPool *relays = relay_pool_create(run->timer.loop, load, run->scenario->bots);
    play_in_real_time(run, load, progress);
    relay_pool_destroy(relays);
    load_generator_destroy(load);
    return true;
}

static bool connect_and_play(SocketRun *run, Progress *progress, Error *error)
{
    const SoakSettings *settings = run->scenario->settings;
    Address address;
    if (!address_parse(settings->connect, DEFAULT_PORT, &address, error)) {
        return false;
    }
    if (!settings->http) {
        return join_and_play(run, address, progress, error);
    }
    run->remote = remote_server_open(run->timer.loop, settings->http, address, run->results, error);
    if (!run->remote) {
        return false;
    }
    bool played = join_and_play(run, address, progress, error);
    remote_server_close(run->remote);
    memory_check_growth(run->results);
    return played;
}

static bool find_server_and_play(SocketRun *run, Progress *progress, Error *error)
{
    if (run->scenario->settings->connect) {
        return connect_and_play(run, progress, error);
    }
    run->server =
        server_process_start(run->timer.loop, run->scenario, run->files, run->results, error);
    if (!run->server) {
        return false;
    }
    bool played = join_and_play(run, server_process_address(run->server), progress, error);
    memory_check_growth(run->results);
    server_process_stop(run->server);
    return played;
}

static bool run_on_sockets(const Scenario *scenario, const RunFiles *files, Results *results,
                           Progress *progress, Error *error)
{
    raise_open_file_limit();
    uv_loop_t loop;
    REQUIRE(uv_loop_init(&loop) == 0);
    SocketRun run = {
        .start_ns = uv_hrtime(), .scenario = scenario, .files = files, .results = results};
    uv_timer_init(&loop, &run.timer);
    uv_timer_start(&run.timer, on_frame_due, 0, 0);
    bool played = find_server_and_play(&run, progress, error);
    results_close_run(results);
    uv_close((uv_handle_t *)&run.timer, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    REQUIRE(uv_loop_close(&loop) == 0);
    return played;
}

/* ---- One virtual run: the server's core and the bots, in this process ---- */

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
    return (run->outcome.broke && !run->recorder) || runner_stop_cause() ||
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
        load_generator_stop(load, runner_stop_cause());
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
    VirtualNetwork *network = virtual_network_create(run->scenario->seed);
    Transport *transport = virtual_transport_create(
        network,
        (TransportOptions){.listen = true, .peer_limit = match_peer_limit(options.max_clients)});
    run->audit = audit_create(transport, &run->results->violations);
    run->match = match_create(&options, transport, error);
    bool needs_door = command_line_uses_web(run->scenario->settings);
    if (run->match && needs_door) {
        raise_open_file_limit();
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
    web_door_close(run->door);
    audit_destroy(run->audit);
    frame_release(&run->frame);
    transport_destroy(transport);
    virtual_network_destroy(network);
    return started;
}

static bool run_virtual(const Scenario *scenario, const OutPath *recording, Results *results,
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
    repeat_command = command;
    bool started = host_and_play(&run, progress, error);
    repeat_command = NULL;
    recorder_close(run.recorder);
    results_close_run(results);
    return started;
}

TrialOutcome runner_try(const Scenario *scenario, const Trial *trial)
{
    Error error;
    VirtualRun run = {
        .scenario = scenario, .results = results_create(scenario->seed), .trial = trial};
    run.recorder = trial->recording.text[0] ? recorder_open(trial->recording.text, &error) : NULL;
    char command[REPEAT_COMMAND_BYTES];
    command_line_to_repeat(scenario->settings, scenario->seed, 1, command);
    repeat_command = command;
    (void)host_and_play(&run, NULL, &error); /* One that cannot start breaks nothing. */
    repeat_command = NULL;
    recorder_close(run.recorder);
    results_destroy(run.results);
    return run.outcome;
}

/* ---- A sweep: a virtual run for each seed ---- */

typedef struct {
    const SoakSettings *settings;
    OutFolder *folder;
    uv_mutex_t mutex; /* Guards all below. */
    Results *results;
    Progress *progress;
    int seeds_taken;
    bool has_failed;
    Error *error;
} Sweep;

static bool has_work(Sweep *sweep)
{
    if (sweep->has_failed || sweep->seeds_taken == sweep->settings->seeds) {
        return false;
    }
    sweep->results->stopped_by = runner_stop_cause();
    return !sweep->results->stopped_by || sweep->seeds_taken == 0; /* No runs would be no test. */
}

static void sweep_worker(void *context)
{
    Sweep *sweep = context;
    uv_mutex_lock(&sweep->mutex);
    while (has_work(sweep)) {
        Scenario scenario =
            scenario_make(sweep->settings, sweep->settings->seed + sweep->seeds_taken++);
        uv_mutex_unlock(&sweep->mutex);
        Results *run = results_create(scenario.seed);
        Error error;
        OutPath recording = out_folder_claim_recording(sweep->folder, scenario.seed);
        bool started = run_virtual(&scenario, &recording, run, NULL, &error);
        outputs_keep_recording_if(&recording, run->violations.total > 0);
        uv_mutex_lock(&sweep->mutex);
        if (!started) {
            sweep->has_failed = true;
            error_set(sweep->error, "seed %" PRIu64 ": %s", scenario.seed, error.text);
        }
        results_merge(sweep->results, run);
        progress_show(sweep->progress, sweep->results);
        free(run);
    }
    uv_mutex_unlock(&sweep->mutex);
}

static bool run_sweep(const SoakSettings *settings, OutFolder *folder, Results *results,
                      Progress *progress, Error *error)
{
    Sweep sweep = {.settings = settings,
                   .folder = folder,
                   .results = results,
                   .progress = progress,
                   .error = error};
    REQUIRE(uv_mutex_init(&sweep.mutex) == 0);
    uint64_t start_ns = uv_hrtime();
    int thread_count = min_int((int)uv_available_parallelism(), settings->seeds);
    uv_thread_t *threads = NEW_ARRAY(uv_thread_t, thread_count);
    for (int i = 0; i < thread_count; i++) {
        REQUIRE(uv_thread_create(&threads[i], sweep_worker, &sweep) == 0);
    }
    for (int i = 0; i < thread_count; i++) {
        uv_thread_join(&threads[i]);
    }
    free(threads);
    uv_mutex_destroy(&sweep.mutex);
    results->wall_seconds = (double)(uv_hrtime() - start_ns) / 1e9;
    results_measure_own_server(results);
    return !sweep.has_failed;
}

bool runner_run(const SoakSettings *settings, OutFolder *folder, Results *results, Error *error)
{

    Progress progress = progress_make();
    Scenario scenario = scenario_make(settings, settings->seed);
    RunFiles files = {0};
    if (settings->seeds == 0 && !settings->connect) {
        files.recording = out_folder_claim_recording(folder, scenario.seed);
    }
    if (command_line_starts_server(settings)) {
        files.server_log = out_folder_claim(folder, OUT_SERVER_LOG);
    }
    bool ran = settings->seeds > 0 ? run_sweep(settings, folder, results, &progress, error)
               : settings->is_virtual
                   ? run_virtual(&scenario, &files.recording, results, &progress, error)
                   : run_on_sockets(&scenario, &files, results, &progress, error);
    progress_clear(&progress);
    if (ran) {
        thresholds_apply(settings, results);
    }
    outputs_keep_recording_if(&files.recording, ran && results->violations.total > 0);
    return ran;
}
