#include "protocol/transport/web/web_listener.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "protocol/transport/enet/udp_transport.h"
#include "protocol/transport/eviction.h"
#include "protocol/transport/web/ice_lite.h"
#include "protocol/transport/web/web_peer.h"
#include "shared/base/memory.h"

enum {
    CALLERS_MAX = 64,                          /* Between two polls. */
    READ_BUDGET_BYTES = WEB_MESSAGE_BYTES_MAX, /* For each socket, in each round of polls. */
    ROUND_FRAMES_MAX = 512,
    BAD_READ_FRAMES = 64, /* What a read that fails counts as. */
};

/* A handshake is a few frames. Past this, a stranger's WebSocket is closed. */
static const Rate STRANGER_RATE = {.burst = 24, .interval_ns = SECOND_NS / 30};

/* For the whole server, since such a datagram can cost a third of a millisecond. */
static const Rate HANDSHAKE_RATE = {.burst = 8, .interval_ns = SECOND_NS / 400};

typedef struct {
    Host candidates[WEB_CANDIDATES_MAX];
    RateLimiter datagrams;
} Signalling;

typedef struct {
    WebPeers peers;
    Transport *udp;
    const char *greeting;
    IceLite *ice;
    Signalling *signalling; /* By peer. */
    int epoll;
    int callers_waiting; /* An eventfd. */
    struct epoll_event *ready;
    WebCaller callers[CALLERS_MAX];
    int caller_count;
    bool has_read;
    RateLimiter handshakes;
} WebListener;

static bool take_datagram(void *context, DatagramPath path, const uint8_t *data, size_t size)
{
    WebListener *listener = context;
    const uint64_t now_ns = listener->udp->now_ns;
    if (stun_recognises(data, size)) {
        StunMessage answer;
        if (ice_lite_answer(listener->ice, path.remote, data, size, now_ns, &answer)) {
            udp_transport_send_by(listener->udp, path, answer.bytes, answer.size);
        }
        return true;
    }
    const PeerId id =
        dtls_recognises(data, size) ? ice_lite_find(listener->ice, path.remote) : PEER_NONE;
    if (id == PEER_NONE) {
        return false;
    }
    WebPeer *peer = &listener->peers.slots[id];
    if (rate_limiter_take(&listener->signalling[id].datagrams, WEB_FRAME_RATE, now_ns) &&
        rate_limiter_allows(peer->messages, WEB_FRAME_RATE, now_ns) &&
        (!data_channel_is_handshaking(peer->channel) ||
         rate_limiter_take(&listener->handshakes, HANDSHAKE_RATE, now_ns))) {
        peer->path = path;
        data_channel_take(peer->channel, data, size);
    }
    return true;
}

static void send_datagram(WebPeers *peers, DatagramPath path, const uint8_t *data, size_t size)
{
    udp_transport_send_by(((WebListener *)peers)->udp, path, data, size);
}

static void on_close(WebPeers *peers, WebPeer *peer)
{
    WebListener *listener = (WebListener *)peers;
    ice_lite_close(listener->ice, web_peer_id(peer));
    (void)epoll_ctl(listener->epoll, EPOLL_CTL_DEL, websocket_socket(peer->websocket), NULL);
}

/* The offer is the browser's fingerprint. The answer is "FINGERPRINT USER PASSWORD PORT
 * ADDRESS...", from which the page writes the SDP. */
static void take_offer(Transport *transport, PeerId id, const Signal *offer)
{
    WebListener *listener = (WebListener *)transport;
    WebPeer *peer = &listener->peers.slots[id];
    if (peer->websocket == NULL || peer->channel != NULL) {
        return;
    }
    web_peer_open_channel(peer, offer->text);
    const IceCredentials credentials = ice_lite_open(listener->ice, id);
    char *answer = peer->signal.text;
    int length =
        snprintf(answer, TRANSPORT_SIGNAL_BYTES, "%s %s %s %d", dtls_fingerprint(),
                 credentials.user, credentials.password, transport_address(listener->udp).port);
    for (int i = 0; i < WEB_CANDIDATES_MAX; i++) {
        const Host host = listener->signalling[id].candidates[i];
        if (!host_is_any(host) && host_is_ipv4(host)) {
            length += snprintf(answer + length, (size_t)(TRANSPORT_SIGNAL_BYTES - length), " %s",
                               host_text(host).text);
        }
    }
}

/* Returns the slot that it has freed, or PEER_NONE. */
static PeerId evict(WebListener *listener)
{
    PendingPeer pending[TRANSPORT_PEERS_MAX];
    int count = 0;
    for (PeerId id = 0; id < listener->peers.end; id++) {
        const WebPeer *peer = &listener->peers.slots[id];
        if (!peer->admitted) {
            /* Serials order those that came in one round. */
            pending[count++] = (PendingPeer){id, peer->address.host, peer->serial};
        }
    }
    const PeerId victim = eviction_force(pending, count);
    if (victim != PEER_NONE) {
        web_peer_close(&listener->peers.slots[victim]);
    }
    return victim;
}

static void seat_caller(WebListener *listener, WebPeer *peer, const WebCaller *caller)
{
    const PeerId id = web_peer_id(peer);
    listener->signalling[id] = (Signalling){0};
    memcpy(listener->signalling[id].candidates, caller->candidates, sizeof caller->candidates);
    peer->websocket =
        websocket_serve(caller->socket, WEB_MESSAGE_BYTES_MAX, web_peer_receive, peer);
    websocket_queue(peer->websocket, true, listener->greeting, strlen(listener->greeting));
    web_peer_report_connected(peer);
    struct epoll_event interest = {EPOLLIN, {.ptr = peer}};
    if (epoll_ctl(listener->epoll, EPOLL_CTL_ADD, caller->socket.socket, &interest) != 0) {
        web_peer_break(peer);
    }
}

/* True, with its end as the event, if it had to evict someone. */
static bool seat_callers(WebListener *listener, TransportEvent *event)
{
    for (; listener->caller_count > 0; listener->caller_count--) {
        const WebCaller *caller = &listener->callers[listener->caller_count - 1];
        WebPeer *peer = web_peers_take_slot(&listener->peers, caller->address);
        const PeerId evicted = peer == NULL ? evict(listener) : PEER_NONE;
        if (evicted != PEER_NONE) {
            *event = (TransportEvent){TRANSPORT_DISCONNECTED, evicted,
                                      .reason = TRANSPORT_REASON_TIMEOUT};
            return true;
        }
        if (peer != NULL) {
            seat_caller(listener, peer, caller);
        } else {
            caller->socket.release(caller->socket.owner);
        }
    }
    return false;
}

static int read_peer(WebPeer *peer)
{
    const int frames = websocket_read(peer->websocket, READ_BUDGET_BYTES);
    bool sound = frames >= 0;
    for (int i = 0; i < frames && sound; i++) {
        sound = rate_limiter_take(&peer->frames, peer->admitted ? WEB_FRAME_RATE : STRANGER_RATE,
                                  peer->peers->base.now_ns);
    }
    if (!sound) {

        peer->is_ignored = !peer->admitted;
        web_peer_break(peer);
    }
    return frames >= 0 ? frames : BAD_READ_FRAMES;
}

/* Strangers share one allowance, so that many of them cost no more than a few. */
static void read_sockets(WebListener *listener)
{
    const int count = epoll_wait(listener->epoll, listener->ready, listener->peers.end + 1, 0);
    int strangers_frames = 0;
    for (int i = 0; i < count; i++) {
        WebPeer *peer = listener->ready[i].data.ptr;
        if (peer == NULL) {
            (void)eventfd_read(listener->callers_waiting, &(eventfd_t){0});
        } else if (peer->admitted) {
            read_peer(peer);
        } else if (strangers_frames < ROUND_FRAMES_MAX) {
            strangers_frames += read_peer(peer);
        }
    }
}

static bool listener_poll(Transport *transport, TransportEvent *event)
{
    WebListener *listener = (WebListener *)transport;
    if (seat_callers(listener, event)) {
        return true;
    }
    if (!listener->has_read && listener->peers.end > 0) {
        listener->has_read = true;
        read_sockets(listener);
    }
    if (web_peers_next_event(&listener->peers, event)) {
        return true;
    }
    web_peers_maintain(&listener->peers);
    listener->has_read = web_peers_next_event(&listener->peers, event);
    return listener->has_read;
}

static void listener_destroy(Transport *transport)
{
    WebListener *listener = (WebListener *)transport;
    udp_transport_share_port(listener->udp, NULL, NULL);
    for (int i = 0; i < listener->caller_count; i++) {
        listener->callers[i].socket.release(listener->callers[i].socket.owner);
    }
    web_peers_release(&listener->peers);
    ice_lite_destroy(listener->ice);
    close(listener->epoll);
    close(listener->callers_waiting);
    free(listener->signalling);
    free(listener->ready);
    free(listener);
}

static PeerId listener_connect(Transport *transport, Address address)
{
    (void)transport;
    (void)address;
    return PEER_NONE;
}

static const TransportBackend listener_backend = {
    .destroy = listener_destroy,
    .connect = listener_connect,
    .poll = listener_poll,
    .send = web_peers_send,
    .flush = web_peers_flush,
    .disconnect = web_peers_disconnect,
    .admit = web_peers_admit,
    .peer = web_peers_info,
    .is_own_host = web_peers_is_own_host,
    .take_signal = web_peers_take_signal,
    .give_signal = take_offer,
};

Transport *web_listener_create(TransportOptions options, Transport *udp, const char *greeting,
                               Error *error)
{
    WebListener *listener = NEW(WebListener);
    web_peers_init(&listener->peers, &listener_backend, options);
    listener->peers.send_datagram = send_datagram;
    listener->peers.on_close = on_close;
    listener->udp = udp;
    listener->greeting = greeting;
    listener->ice = ice_lite_create(options.peer_limit);
    listener->signalling = NEW_ARRAY(Signalling, options.peer_limit);
    listener->ready = NEW_ARRAY(struct epoll_event, options.peer_limit + 1);
    listener->epoll = epoll_create1(EPOLL_CLOEXEC);
    listener->callers_waiting = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (epoll_ctl(listener->epoll, EPOLL_CTL_ADD, listener->callers_waiting,
                  &(struct epoll_event){.events = EPOLLIN}) != 0) {
        error_set(error, "cannot watch for browsers: %s", strerror(errno));
        listener_destroy(&listener->peers.base);
        return NULL;
    }
    (void)dtls_fingerprint(); /* Now, and not on some tick. */
    udp_transport_share_port(udp, take_datagram, listener);
    return &listener->peers.base;
}

void web_listener_adopt(Transport *transport, const WebCaller *caller)
{
    WebListener *listener = (WebListener *)transport;
    if (listener->caller_count == CALLERS_MAX) {
        caller->socket.release(caller->socket.owner);
        return;
    }
    listener->callers[listener->caller_count++] = *caller;
    (void)eventfd_write(listener->callers_waiting, 1);
}

int web_listener_descriptor(const Transport *transport)
{
    return ((const WebListener *)transport)->epoll;
}
