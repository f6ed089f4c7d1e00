#include "server/soak/socket_run.h"

#include <stdlib.h>
#include <uv.h>

#include "protocol/transport/enet/fault_proxy.h"
#include "protocol/transport/enet/resolver.h"
#include "server/soak/load_generator.h"
#include "server/soak/remote_server.h"
#include "server/soak/run_control.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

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
        load_generator_stop(load, run_control_stop_cause());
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

bool socket_run_play(const Scenario *scenario, const RunFiles *files, Results *results,
                     Progress *progress, Error *error)
{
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
