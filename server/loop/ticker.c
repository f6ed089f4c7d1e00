#include "server/loop/ticker.h"

#include <stdlib.h>

#include "protocol/transport/enet/udp_transport.h"
#include "protocol/transport/web/web_listener.h"
#include "server/io/alarm.h"
#include "server/loop/cadence.h"
#include "server/loop/overload.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/platform/log.h"

enum {
    NS_PER_US = 1000,
    UPKEEP_MS = 100,
    /* What a client's datagrams take of the receive buffer, kernel overhead included, if a tick
     * comes one period late. */
    BUFFER_BYTES_PER_CLIENT = 2048,
};

struct Ticker {
    Match *match;
    int buffered_clients_max;
    bool running;
    Cadence cadence;
    Overload overload;
    TickTimes times;
    uint64_t upkeep_until_ms;

    uv_prepare_t review;
    uv_poll_t socket;
    uv_poll_t websockets; /* Its data is NULL if there are none. */
    uv_timer_t upkeep;
    Alarm alarm;
};

void ticker_step(Ticker *ticker)
{
    const uint64_t start_ns = uv_hrtime();
    match_tick(ticker->match, start_ns);
    histogram_add(&ticker->times.tick_us, (uv_hrtime() - start_ns) / NS_PER_US);
}

static bool is_played(const Match *match)
{
    return !match_is_paused(match) && !match_is_idle(match);
}

static void count_skipped(Ticker *ticker, uint64_t skipped_ticks)
{
    ticker->times.skipped_ticks += skipped_ticks;
    Shortfall report;
    if (overload_note(&ticker->overload, skipped_ticks, &report)) {
        const double due = (double)report.due_ticks;
        const double skipped = (double)report.skipped_ticks;
        log_warning("cannot keep up: skipped %.0f ticks in %.1f s, and ran at %.1f%% of full speed",
                    skipped, due / TICK_HZ, 100 * (1 - skipped / due));
    }
}

static void on_deadline(void *context)
{
    Ticker *ticker = context;
    if (!ticker->running || !is_played(ticker->match)) {
        return;
    }
    const uint64_t now_ns = uv_hrtime();
    const uint64_t deadline_ns = cadence_deadline_ns(ticker->cadence);
    if (now_ns >= deadline_ns) {
        histogram_add(&ticker->times.lateness_us, (now_ns - deadline_ns) / NS_PER_US);
        count_skipped(ticker, cadence_advance(&ticker->cadence, now_ns));
        ticker_step(ticker);
    }
    alarm_set(&ticker->alarm, cadence_deadline_ns(ticker->cadence));
}

/* Handshakes and goodbyes need resends too, though the match knows of no connection. */
static void prolong_upkeep(Ticker *ticker)
{
    ticker->upkeep_until_ms = uv_now(ticker->upkeep.loop) + TRANSPORT_TIMEOUT_MS;
}

static void on_datagram(uv_poll_t *socket, int status, int events)
{
    (void)status;
    (void)events;
    Ticker *ticker = socket->data;
    match_poll(ticker->match, uv_hrtime());
    prolong_upkeep(ticker);
}

static void on_upkeep(uv_timer_t *upkeep)
{
    Ticker *ticker = upkeep->data;
    match_poll(ticker->match, uv_hrtime());
}

static void review_cadence(Ticker *ticker)
{
    const bool was_running = ticker->running;
    ticker->running = is_played(ticker->match);
    if (ticker->running && !was_running) {
        ticker->cadence = (Cadence){.start_ns = uv_hrtime()};
        alarm_set(&ticker->alarm, cadence_deadline_ns(ticker->cadence));
    }
}

static void watch(uv_poll_t *poll, bool wakes)
{
    if (!wakes) {
        uv_poll_stop(poll);
    } else if (!uv_is_active((uv_handle_t *)poll)) {
        uv_poll_start(poll, UV_READABLE, on_datagram);
    }
}

/* Draining once a tick costs half as much as waking for each datagram, if the buffer holds them. */
static void review_sockets(Ticker *ticker)
{
    watch(&ticker->socket,
          !ticker->running || match_counters(ticker->match).clients > ticker->buffered_clients_max);
    if (ticker->websockets.data != NULL) {
        watch(&ticker->websockets, !ticker->running);
    }
}

static void review_upkeep(Ticker *ticker)
{
    if (match_has_connections(ticker->match)) {
        prolong_upkeep(ticker);
    }
    const bool needed = !ticker->running && uv_now(ticker->upkeep.loop) < ticker->upkeep_until_ms;
    if (needed && !uv_is_active((uv_handle_t *)&ticker->upkeep)) {
        uv_timer_start(&ticker->upkeep, on_upkeep, UPKEEP_MS, 0);
    }
}

/* Runs whenever the loop is about to wait, so it follows whatever a command or a join has done. */
static void on_review(uv_prepare_t *review)
{
    review_cadence(review->data);
    review_sockets(review->data);
    review_upkeep(review->data);
}

Ticker *ticker_create(uv_loop_t *loop, Match *match, Transport *udp, Transport *web)
{
    Ticker *ticker = NEW(Ticker);
    ticker->match = match;
    ticker->buffered_clients_max =
        udp_transport_receive_buffer_bytes(udp) / BUFFER_BYTES_PER_CLIENT;

    const uv_os_sock_t socket = (uv_os_sock_t)udp_transport_socket(udp);
    REQUIRE(uv_poll_init_socket(loop, &ticker->socket, socket) == 0);
    if (web != NULL) {
        REQUIRE(uv_poll_init(loop, &ticker->websockets, web_listener_descriptor(web)) == 0);
        ticker->websockets.data = ticker;
    }
    uv_timer_init(loop, &ticker->upkeep);
    uv_prepare_init(loop, &ticker->review);
    ticker->socket.data = ticker->upkeep.data = ticker->review.data = ticker;
    alarm_open(&ticker->alarm, loop, on_deadline, ticker);
    uv_prepare_start(&ticker->review, on_review);
    return ticker;
}

void ticker_destroy(Ticker *ticker)
{
    if (ticker != NULL) {
        alarm_close(&ticker->alarm);
        free(ticker);
    }
}

const TickTimes *ticker_times(const Ticker *ticker)
{
    return &ticker->times;
}
