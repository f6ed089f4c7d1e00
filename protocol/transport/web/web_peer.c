#include "protocol/transport/web/web_peer.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/transport/enet/resolver.h"
#include "shared/base/memory.h"
#include "shared/math/scalar.h"

/* Past this, a peer is not reading at all. The match drops a slow one long before. */
enum { BACKLOG_BYTES_MAX = 2 * 1024 * 1024 };

typedef enum { ARRIVAL_CONNECTED, ARRIVAL_FRAME, ARRIVAL_END } ArrivalKind;

typedef struct {
    ArrivalKind kind;
    PeerId peer;
    uint64_t serial;
    Carrier carrier;
    size_t size;
    uint8_t frame[];
} Arrival;

static WebPeer *peer_of(Transport *transport, PeerId id)
{
    return &((WebPeers *)transport)->slots[id];
}

static void queue(WebPeer *peer, ArrivalKind kind, Carrier carrier, const uint8_t *frame,
                  size_t size)
{
    Arrival *arrival = memory_alloc(1, sizeof *arrival + size);
    *arrival = (Arrival){kind, web_peer_id(peer), peer->serial, carrier, size};
    if (size > 0) {
        memcpy(arrival->frame, frame, size);
    }
    delay_queue_push(&peer->peers->arrivals, 0, arrival);
}

void web_peer_receive(void *context, const uint8_t *data, size_t size)
{
    WebPeer *peer = context;
    peer->peers->base.counters.received_bytes += size;
    peer->peers->base.counters.received_datagrams++;
    queue(peer, ARRIVAL_FRAME, CARRIER_STREAM, data, size);
}

void web_peer_report_connected(WebPeer *peer)
{
    queue(peer, ARRIVAL_CONNECTED, CARRIER_STREAM, NULL, 0);
}

void web_peer_break(WebPeer *peer)
{
    if (!peer->broken) {
        peer->broken = true;
        queue(peer, ARRIVAL_END, CARRIER_STREAM, NULL, 0);
    }
}

static void send_frame(void *context, Carrier carrier, uint8_t header, const void *body,
                       size_t size)
{
    WebPeer *peer = context;
    uint8_t frame[WEB_HEADER_BYTES + TRANSPORT_RELIABLE_BYTES_MAX];
    frame[0] = header;
    memcpy(frame + WEB_HEADER_BYTES, body, size);
    size += WEB_HEADER_BYTES;
    if (carrier == CARRIER_DATAGRAM) {
        data_channel_send(peer->channel, frame, size);
    } else if (carrier == CARRIER_STREAM || peer->backlog_bytes == 0) {
        websocket_queue(peer->websocket, false, frame, size);
        peer->peers->base.counters.sent_bytes += size;
        peer->peers->base.counters.sent_datagrams++;
    }
}

static void on_channel_datagram(void *context, const uint8_t *data, size_t size)
{
    const WebPeer *peer = context;
    peer->peers->send_datagram(peer->peers, peer->path, data, size);
}

static void on_channel_message(void *context, const uint8_t *data, size_t size)
{
    WebPeer *peer = context;
    if (rate_limiter_take(&peer->messages, WEB_FRAME_RATE, peer->peers->base.now_ns)) {
        queue(peer, ARRIVAL_FRAME, CARRIER_DATAGRAM, data, size);
    }
}

void web_peer_open_channel(WebPeer *peer, const char *fingerprint)
{
    peer->channel = data_channel_create(peer->peers->base.options.listen, fingerprint,
                                        on_channel_datagram, on_channel_message, peer);
}

void web_peer_close(WebPeer *peer)
{
    if (peer->websocket == NULL) {
        return;
    }
    if (peer->peers->on_close != NULL) {
        peer->peers->on_close(peer->peers, peer);
    }
    data_channel_destroy(peer->channel);
    websocket_destroy(peer->websocket);
    *peer = (WebPeer){0};
}

void web_peers_init(WebPeers *peers, const TransportBackend *backend, TransportOptions options)
{
    peers->base = (Transport){.backend = backend, .options = options};
    peers->slots = NEW_ARRAY(WebPeer, options.peer_limit);
}

void web_peers_release(WebPeers *peers)
{
    for (PeerId id = 0; id < peers->end; id++) {
        web_peer_close(&peers->slots[id]);
    }
    delay_queue_release(&peers->arrivals);
    free(peers->delivered);
    free(peers->slots);
}

WebPeer *web_peers_take_slot(WebPeers *peers, Address address)
{
    for (PeerId id = 0; id < peers->base.options.peer_limit; id++) {
        WebPeer *peer = &peers->slots[id];
        if (peer->websocket == NULL) {
            const uint64_t now_ns = peers->base.now_ns;
            *peer =
                (WebPeer){peers, .link = web_link_make(send_frame, peer, now_ns),
                          .serial = ++peers->last_serial, .address = address, .since_ns = now_ns};
            peers->end = max_int(peers->end, id + 1);
            return peer;
        }
    }
    return NULL;
}

static bool take_arrival(WebPeers *peers, const Arrival *arrival, TransportEvent *event)
{
    WebPeer *peer = &peers->slots[arrival->peer];
    if (peer->serial != arrival->serial || (peer->is_ignored && arrival->kind == ARRIVAL_FRAME)) {
        return false;
    }
    *event = (TransportEvent){arrival->kind == ARRIVAL_END ? TRANSPORT_DISCONNECTED
                                                           : TRANSPORT_CONNECTED,
                              arrival->peer, .reason = TRANSPORT_REASON_TIMEOUT};
    if (arrival->kind == ARRIVAL_FRAME &&
        !web_link_take(&peer->link, peers->base.now_ns, arrival->carrier, arrival->frame,
                       arrival->size, event)) {
        return false;
    }
    if (event->kind == TRANSPORT_DISCONNECTED) {
        web_peer_close(peer);
    }
    return true;
}

bool web_peers_next_event(WebPeers *peers, TransportEvent *event)
{
    do {
        free(peers->delivered);
        peers->delivered = delay_queue_pop(&peers->arrivals, peers->base.now_ns);
    } while (peers->delivered != NULL && !take_arrival(peers, peers->delivered, event));
    return peers->delivered != NULL;
}

void web_peers_maintain(WebPeers *peers)
{
    for (int i = 0; i < peers->end; i++) {
        WebPeer *peer = &peers->slots[i];
        if (peer->channel != NULL) {
            data_channel_maintain(peer->channel, peers->base.now_ns);
            peer->link.channel_is_open = data_channel_is_open(peer->channel);
        }
        if (peer->websocket != NULL && (!web_link_maintain(&peer->link, peers->base.now_ns) ||
                                        peer->backlog_bytes > BACKLOG_BYTES_MAX)) {
            web_peer_break(peer);
        }
    }
}

bool web_peers_send(Transport *transport, PeerId id, Channel channel, const void *data, size_t size)
{
    WebPeer *peer = peer_of(transport, id);
    if (peer->websocket == NULL || !websocket_is_open(peer->websocket)) {
        return false;
    }
    web_link_send(&peer->link, transport->now_ns, channel, data, size);
    return true;
}

void web_peers_flush(Transport *transport)
{
    const WebPeers *peers = (WebPeers *)transport;
    for (int i = 0; i < peers->end; i++) {
        WebPeer *peer = &peers->slots[i];
        if (peer->websocket != NULL) {
            websocket_flush(peer->websocket);
            peer->backlog_bytes = websocket_backlog(peer->websocket);
        }
    }
}

/* The kernel goes on sending the goodbye after the socket is closed. */
void web_peers_disconnect(Transport *transport, PeerId id, uint32_t reason)
{
    WebPeer *peer = peer_of(transport, id);
    if (peer->websocket != NULL) {
        web_link_say_goodbye(&peer->link, reason);
        websocket_finish(peer->websocket);
        web_peer_close(peer);
    }
}

void web_peers_admit(Transport *transport, PeerId id)
{
    peer_of(transport, id)->admitted = true;
}

PeerInfo web_peers_info(const Transport *transport, PeerId id)
{
    const WebPeer *peer = &((const WebPeers *)transport)->slots[id];
    if (peer->websocket == NULL) {
        return (PeerInfo){0};
    }
    PeerInfo info = web_link_info(&peer->link, transport->now_ns);
    info.address = peer->address;
    info.queued_reliable_bytes = websocket_backlog(peer->websocket);
    return info;
}

bool web_peers_is_own_host(const Transport *transport, Host host)
{
    (void)transport;
    return host_is_own(host);
}

bool web_peers_take_signal(Transport *transport, PeerId id, Signal *signal)
{
    Signal *waiting = &peer_of(transport, id)->signal;
    if (waiting->text[0] == '\0') {
        return false;
    }
    *signal = *waiting;
    waiting->text[0] = '\0';
    return true;
}
