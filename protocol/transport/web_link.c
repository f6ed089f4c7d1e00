#include "protocol/transport/web_link.h"

#include "shared/math/scalar.h"

/* A frame's first byte. The last three kinds hold 32 bits: a time in milliseconds, or a reason. */
enum { FRAME_RELIABLE, FRAME_UNRELIABLE, FRAME_PING, FRAME_PONG, FRAME_GOODBYE };
enum { FRAME_IS_HIDDEN = 0x40, FRAME_HEARS_DATAGRAMS = 0x80 };

enum {
    DATAGRAM_PING_MS = 250,
    DATAGRAM_SILENCE_MS = 700,
    BUSY_STREAM_PING_MS = 100,
    IDLE_STREAM_PING_MS = 2000,
    /* A pong that is this much later than usual shows a reader that has fallen behind. Only a pong
     * can: the buffers between the two ends would take half a minute of snapshots. */
    STREAM_STALL_MS = 300,
    USUAL_ROUND_TRIP_MAX_MS = 700,
    /* Every message wakes four of a browser's threads, whether or not the page looks at it. */
    HIDDEN_INTERVAL_MS = 250,
};

#define ROUND_TRIP_GAIN 0.125F

static uint64_t after(uint64_t ns, int wait_ms)
{
    return ns + (uint64_t)wait_ms * TRANSPORT_NS_PER_MS;
}

static uint32_t clock_ms(uint64_t now_ns)
{
    return (uint32_t)(now_ns / TRANSPORT_NS_PER_MS);
}

WebLink web_link_make(WebFrameSender *send, void *context, uint64_t now_ns)
{
    return (WebLink){send, context, .heard_ns = now_ns};
}

static bool uses_datagrams(const WebLink *link, uint64_t now_ns)
{
    return link->channel_is_open && now_ns < link->is_heard_until_ns;
}

static uint8_t header_of(const WebLink *link, uint64_t now_ns, int kind)
{
    return (uint8_t)(kind | (link->is_hidden ? FRAME_IS_HIDDEN : 0) |
                     (now_ns < link->hears_datagrams_until_ns ? FRAME_HEARS_DATAGRAMS : 0));
}

static void send_number(const WebLink *link, Carrier carrier, uint8_t header, uint32_t number)
{
    const uint8_t bytes[] = {(uint8_t)number, (uint8_t)(number >> 8), (uint8_t)(number >> 16),
                             (uint8_t)(number >> 24)};
    link->send(link->context, carrier, header, bytes, sizeof bytes);
}

static bool stream_is_stalled(const WebLink *link, uint64_t now_ns)
{
    const int usual_ms = min_int((int)link->round_trip_ms, USUAL_ROUND_TRIP_MAX_MS);
    return link->awaits_stream_pong &&
           now_ns > after(link->stream_ping_ns, usual_ms + STREAM_STALL_MS);
}

static void send_unreliable(WebLink *link, uint64_t now_ns, const void *data, size_t size)
{
    if (link->peer_is_hidden && now_ns < after(link->unreliable_sent_ns, HIDDEN_INTERVAL_MS)) {
        return;
    }
    link->unreliable_sent_ns = now_ns;
    const uint8_t header = header_of(link, now_ns, FRAME_UNRELIABLE);
    if (uses_datagrams(link, now_ns)) {
        link->send(link->context, CARRIER_DATAGRAM, header, data, size);
    } else if (!stream_is_stalled(link, now_ns)) {
        link->send(link->context, CARRIER_IDLE_STREAM, header, data, size);
    }
}

void web_link_send(WebLink *link, uint64_t now_ns, Channel channel, const void *data, size_t size)
{
    if (channel == CHANNEL_RELIABLE) {
        link->send(link->context, CARRIER_STREAM, header_of(link, now_ns, FRAME_RELIABLE), data,
                   size);
    } else {
        send_unreliable(link, now_ns, data, size);
    }
}

void web_link_say_goodbye(WebLink *link, uint32_t reason)
{
    send_number(link, CARRIER_STREAM, FRAME_GOODBYE, reason);
}

static void take_pong(WebLink *link, uint64_t now_ns, Carrier carrier, uint32_t sent_ms)
{
    link->awaits_stream_pong = link->awaits_stream_pong && carrier == CARRIER_DATAGRAM;
    if ((carrier == CARRIER_DATAGRAM) == uses_datagrams(link, now_ns)) {
        const float sample_ms =
            clampf((float)(clock_ms(now_ns) - sent_ms), 1, TRANSPORT_TIMEOUT_MS);
        link->round_trip_ms =
            lerpf(link->round_trip_ms, sample_ms, link->round_trip_ms > 0 ? ROUND_TRIP_GAIN : 1);
    }
}

static bool report_end(TransportEvent *event, uint32_t reason)
{
    *event = (TransportEvent){TRANSPORT_DISCONNECTED, event->peer, .reason = reason};
    return true;
}

static void note_heard(WebLink *link, uint64_t now_ns, Carrier carrier, uint8_t header)
{
    link->heard_ns = now_ns;
    link->peer_is_hidden = (header & FRAME_IS_HIDDEN) != 0;
    if (carrier == CARRIER_DATAGRAM) {
        link->hears_datagrams_until_ns = after(now_ns, DATAGRAM_SILENCE_MS);
    }
    if (header & FRAME_HEARS_DATAGRAMS) {
        link->is_heard_until_ns = after(now_ns, DATAGRAM_SILENCE_MS);
    }
}

bool web_link_take(WebLink *link, uint64_t now_ns, Carrier carrier, const uint8_t *frame,
                   size_t size, TransportEvent *event)
{
    const bool by_stream = carrier != CARRIER_DATAGRAM;
    if (size <= WEB_HEADER_BYTES) {
        return by_stream && report_end(event, TRANSPORT_REASON_TIMEOUT);
    }
    note_heard(link, now_ns, carrier, frame[0]);
    const int kind = frame[0] & ~(FRAME_IS_HIDDEN | FRAME_HEARS_DATAGRAMS);
    const uint8_t *body = frame + WEB_HEADER_BYTES;
    size -= WEB_HEADER_BYTES;
    if (kind == FRAME_UNRELIABLE || (kind == FRAME_RELIABLE && by_stream)) {
        *event = (TransportEvent){TRANSPORT_RECEIVED, event->peer,
                                  kind == FRAME_RELIABLE ? CHANNEL_RELIABLE : CHANNEL_UNRELIABLE,
                                  .data = body, .size = size};
        return true;
    }
    if (size != sizeof(uint32_t) || kind > FRAME_GOODBYE) {
        return by_stream && report_end(event, TRANSPORT_REASON_TIMEOUT);
    }
    const uint32_t number = body[0] | body[1] << 8 | body[2] << 16 | (uint32_t)body[3] << 24;
    if (kind == FRAME_PING) {
        send_number(link, carrier, header_of(link, now_ns, FRAME_PONG), number);
    } else if (kind == FRAME_PONG) {
        take_pong(link, now_ns, carrier, number);
    }
    return kind == FRAME_GOODBYE && by_stream && report_end(event, number);
}

bool web_link_maintain(WebLink *link, uint64_t now_ns)
{
    const uint8_t ping = header_of(link, now_ns, FRAME_PING);
    if (link->channel_is_open && now_ns >= after(link->datagram_ping_ns, DATAGRAM_PING_MS)) {
        link->datagram_ping_ns = now_ns;
        send_number(link, CARRIER_DATAGRAM, ping, clock_ms(now_ns));
    }
    const int interval_ms =
        uses_datagrams(link, now_ns) ? IDLE_STREAM_PING_MS : BUSY_STREAM_PING_MS;
    if (!link->awaits_stream_pong &&
        (link->stream_ping_ns == 0 || now_ns >= after(link->stream_ping_ns, interval_ms))) {
        link->stream_ping_ns = now_ns;
        link->awaits_stream_pong = true;
        send_number(link, CARRIER_STREAM, ping, clock_ms(now_ns));
    }
    return now_ns < after(link->heard_ns, TRANSPORT_TIMEOUT_MS);
}

PeerInfo web_link_info(const WebLink *link, uint64_t now_ns)
{
    return (PeerInfo){.route = uses_datagrams(link, now_ns) ? "webrtc" : "websocket",
                      .round_trip_ms = (int)link->round_trip_ms,
                      .unreliable_bytes_max = WEB_UNRELIABLE_BYTES_MAX};
}
