#include "server/soak/run/socket_run.h"

#include <sys/resource.h>

#include "server/soak/run/relay_pool.h"
#include "server/soak/run/stop.h"
#include "server/soak/run/subject.h"
#include "shared/base/require.h"

typedef struct {
    uv_timer_t timer; /* It rings at each frame, also while there are no bots, to end any wait. */
    uint64_t start_ns;
    uint64_t last_frame_ns;
    bool frame_is_due;
    const Plan *plan;
    const RunFiles *files;
    Results *results;
    Subject *subject; /* NULL with --connect. */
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

static void play_frame(SocketRun *run, Troupe *troupe)
{
    for (int bot = 0; bot < run->plan->bots; bot++) {
        troupe_play(troupe, bot, uv_hrtime());
    }
    uint64_t now_ns = uv_hrtime();
    troupe_review(troupe, now_ns);
    if (run->last_frame_ns > 0) {
        histogram_add(&run->results->frame_interval_us, (now_ns - run->last_frame_ns) / 1000);
    }
    run->last_frame_ns = now_ns;
}

static void play(SocketRun *run, Troupe *troupe, Progress *progress)
{
    Results *results = run->results;
    while (!troupe_is_done(troupe) &&
           (!run->subject || subject_watch(run->subject, troupe_has_settled(troupe)))) {
        while (!run->frame_is_due) {
            uv_run(run->timer.loop, UV_RUN_ONCE);
        }
        run->frame_is_due = false;
        play_frame(run, troupe);
        progress_show(progress, results);
        troupe_stop(troupe, stop_cause());
    }
    results->wall_seconds = troupe_elapsed_s(troupe);
}

static bool join_and_play(SocketRun *run, Address server, Progress *progress, Error *error)
{
    Troupe *troupe =
        troupe_create(run->plan, (Route){.server = server}, run->results, uv_hrtime(), error);
    if (!troupe) {
        return false;
    }
    RelayPool *relays = relay_pool_create(run->timer.loop, troupe, run->plan->bots);
    play(run, troupe, progress);
    relay_pool_destroy(relays);
    troupe_destroy(troupe);
    return true;
}

static bool find_server_and_play(SocketRun *run, Progress *progress, Error *error)
{
    const char *connect = run->plan->settings->connect;
    Address server;
    if (connect) {
        return address_parse(connect, DEFAULT_PORT, &server, error) &&
               join_and_play(run, server, progress, error);
    }
    run->subject = subject_start(run->timer.loop, run->plan, run->files, run->results, error);
    if (!run->subject) {
        return false;
    }
    bool played = join_and_play(run, subject_address(run->subject), progress, error);
    results_check_memory(run->results);
    subject_finish(run->subject);
    return played;
}

bool socket_run(const Plan *plan, const RunFiles *files, Results *results, Progress *progress,
                Error *error)
{
    raise_open_file_limit();
    uv_loop_t loop;
    REQUIRE(uv_loop_init(&loop) == 0);
    SocketRun run = {.start_ns = uv_hrtime(), .plan = plan, .files = files, .results = results};
    uv_timer_init(&loop, &run.timer);
    uv_timer_start(&run.timer, on_frame_due, 0, 0);
    bool played = find_server_and_play(&run, progress, error);
    results_close_run(results);
    uv_close((uv_handle_t *)&run.timer, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    REQUIRE(uv_loop_close(&loop) == 0);
    return played;
}
