/* The lesson's module: a match whose one client is the page that loaded it. Frames pass in memory,
 * in the form that a WebSocket would carry. lesson.ts declares the exports. */
#include "protocol/transport/web_link.h"
#include "server/lesson/one_map.h"
#include "server/match/match.h"
#include "shared/base/memory.h"
#include "shared/base/rate_limiter.h"
#include "shared/base/require.h"

#ifdef __wasm__
#define IMPORT(name) __attribute__((import_module("page"), import_name(#name))) page_##name
#define EXPORT(name) __attribute__((export_name(#name))) lesson_##name
#else
#define IMPORT(name) page_##name
#define EXPORT(name) lesson_##name
#endif
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

enum { CATCH_UP_TICKS = 8 };
#define TICK_NS (SECOND_NS / TICK_HZ)

void IMPORT(send)(uint8_t header, const void *body, size_t size);

static struct {
    uint8_t *buffer;
    int capacity;
    size_t size;
    bool has_frame;
    bool has_connected;
    Transport transport;
    WebLink link;
    Match *match;
    uint64_t now_ns;
    uint64_t tick_ns;
} lesson;

static void send_frame(void *context, Carrier carrier, uint8_t header, const void *body,
                       size_t size)
{
    (void)context;
    (void)carrier;
    page_send(header, body, size);
}

static bool poll_page(Transport *transport, TransportEvent *event)
{
    const bool had_frame = lesson.has_frame;
    *event = (TransportEvent){.kind = TRANSPORT_CONNECTED};
    if (!lesson.has_connected) {
        lesson.has_connected = true;
        return true;
    }
    lesson.has_frame = false;
    return had_frame && web_link_take(&lesson.link, transport->now_ns, CARRIER_STREAM,
                                      lesson.buffer, lesson.size, event);
}

static bool send_to_page(Transport *transport, PeerId peer, Channel channel, const void *data,
                         size_t size)
{
    (void)peer;
    web_link_send(&lesson.link, transport->now_ns, channel, data, size);
    return true;
}

static void flush(Transport *transport)
{
    (void)web_link_maintain(&lesson.link, transport->now_ns);
}

static void disconnect(Transport *transport, PeerId peer, uint32_t reason)
{
    (void)transport;
    (void)peer;
    web_link_say_goodbye(&lesson.link, reason);
}

static void admit(Transport *transport, PeerId peer)
{
    (void)transport;
    (void)peer;
}

static PeerInfo describe(const Transport *transport, PeerId peer)
{
    (void)peer;
    return web_link_info(&lesson.link, transport->now_ns);
}

static bool is_own_host(const Transport *transport, Host host)
{
    (void)transport;
    (void)host;
    return true;
}

static const TransportBackend backend = {.poll = poll_page,
                                         .send = send_to_page,
                                         .flush = flush,
                                         .disconnect = disconnect,
                                         .admit = admit,
                                         .peer = describe,
                                         .is_own_host = is_own_host};

/* The page fills it before `start` and `receive`. */
uint8_t *EXPORT(buffer)(int size)
{
    lesson.size = (size_t)size;
    lesson.buffer = memory_reserve(lesson.buffer, &lesson.capacity, size, 1);
    return lesson.buffer;
}

void EXPORT(start)(double now_ms)
{
    lesson.now_ns = lesson.tick_ns = (uint64_t)(now_ms * 1e6);
    lesson.has_connected = false;
    lesson.transport =
        (Transport){.backend = &backend, .options = {.listen = true, .peer_limit = 1}};
    lesson.link = web_link_make(send_frame, NULL, lesson.now_ns);
    MatchOptions options = match_options_defaults();
    options.name = "Practice";
    options.max_clients = 1;
    one_map_set(lesson.buffer, lesson.size);
    Error error;
    lesson.match = match_create(&options, &lesson.transport, &error);
    REQUIRE(lesson.match != NULL);
}

void EXPORT(receive)(void)
{
    lesson.has_frame = true;
    match_poll(lesson.match, lesson.now_ns);
}

void EXPORT(advance)(double now_ms)
{
    lesson.now_ns = (uint64_t)(now_ms * 1e6);
    for (int ticks = 0; lesson.tick_ns <= lesson.now_ns; ticks++) {
        match_tick(lesson.match, lesson.now_ns);
        lesson.tick_ns = (ticks < CATCH_UP_TICKS ? lesson.tick_ns : lesson.now_ns) + TICK_NS;
    }
}

void EXPORT(stop)(void)
{
    match_destroy(lesson.match);
    lesson.match = NULL;
}
