#include "protocol/transport/web/web_dialler.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "protocol/transport/socket_address.h"
#include "protocol/transport/web/ice_lite.h"
#include "protocol/transport/web/web_peer.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/math/hash.h"

enum {
    READ_BUDGET_BYTES = 256 * 1024,
    FIRST_CHECKS_MS = 100,
    LATER_CHECKS_MS = 2500,
    TCP_RESEND_MS = 200,
    TCP_RESENDS_MAX = 8,
};

typedef enum { WAY_OUT, WAY_IN, WAY_COUNT } Way;

/* A datagram, or a frame of the WebSocket, that the faults are holding up. */
typedef struct {
    Way way;
    Carrier carrier;
    uint64_t serial;
    size_t size;
    uint8_t bytes[];
} Delayed;

/* A session has one connection at a time, so only the newest is served. */
typedef struct {
    WebPeers peers;
    WebPeer *peer;
    bool tries_webrtc;
    int udp;
    WebFrameSender *send_frame;
    char fingerprint[DTLS_FINGERPRINT_BYTES];
    IceCredentials credentials; /* Empty until the answer. */
    uint64_t check_ns;
    FaultyLink links[WAY_COUNT];
    uint64_t stream_due_ns[WAY_COUNT];
    DelayQueue datagrams;
    DelayQueue streams[WAY_COUNT];
    bool has_read;
} WebDialler;

static void hold(WebDialler *dialler, const Delayed *item, uint64_t due_ns, const uint8_t *header,
                 const void *body)
{
    const size_t header_size = header != NULL ? WEB_HEADER_BYTES : 0;
    Delayed *held = memory_alloc(1, sizeof *held + header_size + item->size);
    *held = *item;
    held->serial = dialler->peer->serial;
    held->size += header_size;
    if (header != NULL) {
        held->bytes[0] = *header;
    }
    memcpy(held->bytes + header_size, body, item->size);
    delay_queue_push(item->carrier == CARRIER_DATAGRAM ? &dialler->datagrams
                                                       : &dialler->streams[item->way],
                     due_ns, held);
}

static void hold_datagram(WebDialler *dialler, Way way, const uint8_t *data, size_t size)
{
    const Fate fate = faulty_link_draw(&dialler->links[way]);
    for (int i = 0; i < fate.copies; i++) {
        hold(dialler, &(Delayed){way, CARRIER_DATAGRAM, .size = size},
             dialler->peers.base.now_ns + fate.delay_ns[i], NULL, data);
    }
}

/* A partition loses no frame. It holds the stream up for as long as it lasts, and no longer. */
static Fate draw_for_stream(FaultyLink *link)
{
    const bool partitioned = link->faults.partitioned;
    link->faults.partitioned = false;
    const Fate fate = faulty_link_draw(link);
    link->faults.partitioned = partitioned;
    return fate;
}

static uint64_t stream_due_ns(WebDialler *dialler, Way way)
{
    uint64_t due_ns = dialler->peers.base.now_ns;
    Fate fate = draw_for_stream(&dialler->links[way]);
    for (int resends = 0; fate.copies == 0 && resends < TCP_RESENDS_MAX; resends++) {
        /* The frames behind a lost one show the gap within a round trip. A second loss waits. */
        const double wait_ms =
            2 * dialler->links[way].faults.latency_ms + (resends > 0 ? TCP_RESEND_MS : 20);
        due_ns += (uint64_t)(wait_ms * (double)TRANSPORT_NS_PER_MS);
        fate = draw_for_stream(&dialler->links[way]);
    }
    due_ns += fate.copies > 0 ? fate.delay_ns[0] : 0;
    dialler->stream_due_ns[way] =
        due_ns > dialler->stream_due_ns[way] ? due_ns : dialler->stream_due_ns[way];
    return dialler->stream_due_ns[way];
}

static void on_frame_out(void *context, Carrier carrier, uint8_t header, const void *body,
                         size_t size)
{
    WebDialler *dialler = context;
    if (carrier == CARRIER_DATAGRAM) {
        dialler->send_frame(dialler->peer, carrier, header, body, size);
    } else {
        hold(dialler, &(Delayed){WAY_OUT, carrier, .size = size}, stream_due_ns(dialler, WAY_OUT),
             &header, body);
    }
}

static void on_frame_in(void *context, const uint8_t *data, size_t size)
{
    WebDialler *dialler = context;
    hold(dialler, &(Delayed){WAY_IN, CARRIER_STREAM, .size = size}, stream_due_ns(dialler, WAY_IN),
         NULL, data);
}

static void send_datagram(WebPeers *peers, DatagramPath path, const uint8_t *data, size_t size)
{
    (void)path;
    peers->base.counters.sent_bytes += size;
    peers->base.counters.sent_datagrams++;
    hold_datagram((WebDialler *)peers, WAY_OUT, data, size);
}

static void take_datagram(WebDialler *dialler, const uint8_t *data, size_t size)
{
    dialler->peers.base.counters.received_bytes += size;
    dialler->peers.base.counters.received_datagrams++;
    if (dialler->peer->channel == NULL && stun_recognises(data, size)) {
        web_peer_open_channel(dialler->peer, dialler->fingerprint);
    } else if (dialler->peer->channel != NULL && dtls_recognises(data, size)) {
        data_channel_take(dialler->peer->channel, data, size);
    }
}

static void pass_on(WebDialler *dialler, const Delayed *item)
{
    WebPeer *peer = dialler->peer;
    const struct sockaddr_in place = address_to_socket(peer->path.remote);
    if (item->carrier == CARRIER_DATAGRAM && item->way == WAY_OUT) {
        (void)sendto(dialler->udp, item->bytes, item->size, 0, (const struct sockaddr *)&place,
                     sizeof place);
    } else if (item->carrier == CARRIER_DATAGRAM) {
        take_datagram(dialler, item->bytes, item->size);
    } else if (item->way == WAY_OUT) {
        dialler->send_frame(peer, item->carrier, item->bytes[0], item->bytes + WEB_HEADER_BYTES,
                            item->size - WEB_HEADER_BYTES);
    } else if (item->size > 0) {
        web_peer_receive(peer, item->bytes, item->size);
    } else {
        web_peer_break(peer);
    }
}

static void drain(WebDialler *dialler, DelayQueue *queue, uint64_t until_ns)
{
    for (Delayed *item; (item = delay_queue_pop(queue, until_ns)) != NULL; free(item)) {
        if (dialler->peer != NULL && item->serial == dialler->peer->serial) {
            pass_on(dialler, item);
        }
    }
}

static void pass_on_due(WebDialler *dialler, uint64_t until_ns)
{
    drain(dialler, &dialler->datagrams, until_ns);
    for (Way way = 0; way < WAY_COUNT; way++) {
        if (!dialler->links[way].faults.partitioned) {
            drain(dialler, &dialler->streams[way], until_ns);
        }
    }
}

static void read_sockets(WebDialler *dialler)
{
    WebPeer *peer = dialler->peer;
    const bool was_open = websocket_is_open(peer->websocket);
    if (websocket_read(peer->websocket, READ_BUDGET_BYTES) < 0) {
        on_frame_in(dialler, (const uint8_t *)"", 0); /* The end comes behind what is held up. */
    } else if (!was_open && websocket_is_open(peer->websocket)) {
        web_peer_report_connected(peer);
    }
    if (dialler->credentials.user[0] == '\0') {
        return;
    }
    uint8_t datagram[2 * TRANSPORT_DATAGRAM_BYTES_MAX];
    for (ssize_t size; (size = recv(dialler->udp, datagram, sizeof datagram, 0)) > 0;) {
        hold_datagram(dialler, WAY_IN, datagram, (size_t)size);
    }
    if (transport_waited(&dialler->peers.base, dialler->check_ns,
                         peer->channel == NULL ? FIRST_CHECKS_MS : LATER_CHECKS_MS)) {
        char user[sizeof dialler->credentials.user + sizeof ":soak"];
        (void)snprintf(user, sizeof user, "%s:soak", dialler->credentials.user);
        const StunMessage check = stun_request(user, dialler->credentials.password);
        send_datagram(&dialler->peers, peer->path, check.bytes, check.size);
        dialler->check_ns = dialler->peers.base.now_ns;
    }
}

static bool dialler_poll(Transport *transport, TransportEvent *event)
{
    WebDialler *dialler = (WebDialler *)transport;
    if (!dialler->has_read && dialler->peer != NULL) {
        dialler->has_read = true;
        read_sockets(dialler);
        pass_on_due(dialler, transport->now_ns);
    }
    if (web_peers_next_event(&dialler->peers, event)) {
        return true;
    }
    web_peers_maintain(&dialler->peers);
    dialler->has_read = web_peers_next_event(&dialler->peers, event);
    return dialler->has_read;
}

static void dialler_flush(Transport *transport)
{
    pass_on_due((WebDialler *)transport, transport->now_ns);
    web_peers_flush(transport);
}

static void dialler_disconnect(Transport *transport, PeerId id, uint32_t reason)
{
    WebDialler *dialler = (WebDialler *)transport;
    WebPeer *peer = &dialler->peers.slots[id];
    if (peer == dialler->peer) {
        pass_on_due(dialler, UINT64_MAX);
        peer->link.send = dialler->send_frame;
        peer->link.context = peer;
    }
    web_peers_disconnect(transport, id, reason);
}

static void on_close(WebPeers *peers, WebPeer *peer)
{
    WebDialler *dialler = (WebDialler *)peers;
    dialler->peer = dialler->peer == peer ? NULL : dialler->peer;
}

static PeerId dialler_connect(Transport *transport, Address address)
{
    WebDialler *dialler = (WebDialler *)transport;
    if (dialler->peer != NULL) {
        web_peer_close(dialler->peer);
    }
    WebPeer *peer = web_peers_take_slot(&dialler->peers, address);
    peer->websocket = websocket_dial(address, WEB_HEADER_BYTES + TRANSPORT_RELIABLE_BYTES_MAX,
                                     on_frame_in, dialler);
    if (peer->websocket == NULL) {
        return PEER_NONE;
    }
    dialler->peer = peer;
    dialler->credentials = (IceCredentials){0};
    memset(dialler->stream_due_ns, 0, sizeof dialler->stream_due_ns);
    dialler->send_frame = peer->link.send;
    peer->link = web_link_make(on_frame_out, dialler, transport->now_ns);
    if (dialler->tries_webrtc) {
        text_copy(peer->signal.text, sizeof peer->signal.text, dtls_fingerprint());
    }
    return web_peer_id(peer);
}

/* It goes on at the address that it dialled, whatever else the answer lists. */
static void take_answer(Transport *transport, PeerId id, const Signal *answer)
{
    WebDialler *dialler = (WebDialler *)transport;
    IceCredentials credentials;
    char port[6];
    if (&dialler->peers.slots[id] == dialler->peer &&
        sscanf(answer->text, "%95s %12s %24s %5s", dialler->fingerprint, credentials.user,
               credentials.password, port) == 4) {
        dialler->credentials = credentials;
        dialler->peer->path.remote =
            (Address){dialler->peer->address.host, (uint16_t)strtol(port, NULL, 10)};
        while (recv(dialler->udp, NULL, 0, 0) >= 0) {
            /* What is waiting was for the last connection. */
        }
    }
}

static void dialler_destroy(Transport *transport)
{
    WebDialler *dialler = (WebDialler *)transport;
    web_peers_release(&dialler->peers);
    delay_queue_release(&dialler->datagrams);
    for (Way way = 0; way < WAY_COUNT; way++) {
        delay_queue_release(&dialler->streams[way]);
    }
    close(dialler->udp);
    free(dialler);
}

static const TransportBackend dialler_backend = {
    .destroy = dialler_destroy,
    .connect = dialler_connect,
    .poll = dialler_poll,
    .send = web_peers_send,
    .flush = dialler_flush,
    .disconnect = dialler_disconnect,
    .admit = web_peers_admit,
    .peer = web_peers_info,
    .is_own_host = web_peers_is_own_host,
    .take_signal = web_peers_take_signal,
    .give_signal = take_answer,
};

Transport *web_dialler_create(int peer_limit, bool tries_webrtc, uint64_t seed, Error *error)
{
    const int udp = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (udp < 0) {
        error_set(error, "cannot open a socket: %s", strerror(errno));
        return NULL;
    }
    WebDialler *dialler = NEW(WebDialler);
    web_peers_init(&dialler->peers, &dialler_backend, (TransportOptions){.peer_limit = peer_limit});
    dialler->peers.send_datagram = send_datagram;
    dialler->peers.on_close = on_close;
    dialler->tries_webrtc = tries_webrtc;
    dialler->udp = udp;
    for (Way way = 0; way < WAY_COUNT; way++) {
        dialler->links[way] = faulty_link_make((Faults){0}, hash_u64(seed, way));
    }
    return &dialler->peers.base;
}

void web_dialler_set_faults(Transport *transport, Faults to_server, Faults to_client)
{
    REQUIRE(transport->backend == &dialler_backend);
    WebDialler *dialler = (WebDialler *)transport;
    dialler->links[WAY_OUT].faults = to_server;
    dialler->links[WAY_IN].faults = to_client;
}
