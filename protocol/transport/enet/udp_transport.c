#include "protocol/transport/enet/udp_transport.h"

#include <sodium.h>
#include <stdlib.h>
#include <zlib.h>

#include "protocol/messages/refusal.h"
#include "protocol/transport/enet/cookie.h"
#include "protocol/transport/enet/enet_internals.h"
#include "protocol/transport/enet/receive_queue.h"
#include "protocol/transport/enet/resolver.h"
#include "protocol/transport/enet/udp_peer.h"
#include "protocol/transport/eviction.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/math/scalar.h"

enum {
    SERVER_SOCKET_BUFFER_BYTES = 4 * 1024 * 1024,
    /* What one client can make a server hold for it. A client keeps ENet's larger default, because
     * a whole map may pile up behind one lost datagram. */
    SERVER_WAITING_BYTES_MAX = 4 * TRANSPORT_RELIABLE_BYTES_MAX,
    /* One round of polls reads this many datagrams at most, so that a flood cannot stop ticks. */
    ROUND_DATAGRAMS_MAX = 8192,
    CLIENT_BATCH_DATAGRAMS = 3,
    ENET_MTU = TRANSPORT_DATAGRAM_BYTES_MAX - ENET_CHECKSUM_BYTES,
    PASS_COST_DATAGRAMS = 8, /* A pass walks every slot, however little it reads. */
};

typedef struct {
    Transport base;
    ENetHost *host;
    UdpSocket socket;
    CookieSecret secret;
    UdpPeer *peers;
    SendQueue *outgoing;
    ReceiveQueue incoming;
    PeerId last_addressee;
    ENetPacket *delivered; /* Holds the data of the last event. */
    ENetEvent postponed;   /* Taken from ENet, and not yet handled. */
    int round_datagrams;   /* Read since a poll last returned false. */
    RawDatagramHandler *on_raw;
    void *raw_context;
    uint32_t raw_source_ip; /* INADDR_ANY outside the handler. */
    SharedPortHandler *on_shared;
    void *shared_context;
} UdpTransport;

/* Call before ENet may send or receive. It reads the wall clock, which may step, so it is given
 * ours. */
static void prepare_enet(UdpTransport *udp)
{
    enet_time_set((enet_uint32)(udp->base.now_ns / TRANSPORT_NS_PER_MS));
    udp_socket_select(&udp->socket);
}

/* ENet sends in the order of its slots, so the search starts where the last one ended. */
static Addressee find_addressee(UdpTransport *udp, Address to, const uint8_t *header)
{
    int count = udp->base.options.peer_limit;
    for (int i = 0, id = udp->last_addressee; i < count; i++, id = id + 1 < count ? id + 1 : 0) {
        const ENetPeer *enet = udp->peers[id].enet;
        if (enet->state != ENET_PEER_STATE_DISCONNECTED &&
            address_equal(address_from_enet(enet->address), to) && internals_is_for(enet, header)) {
            udp->last_addressee = id;
            return udp_peer_addressee(&udp->peers[id]);
        }
    }
    return (Addressee){.peer = PEER_NONE, .address = to};
}

static void queue_for_enet(void *context, Address to, const struct iovec *parts, size_t part_count)
{
    UdpTransport *udp = context;
    const Addressee addressee = find_addressee(udp, to, parts[0].iov_base);
    send_queue_add_rider(udp->outgoing, &addressee, parts, part_count);
}

static void send_queued(UdpTransport *udp)
{
    send_queue_flush(udp->outgoing, udp->host->socket, udp->base.options.workers,
                     &udp->base.counters);
}

/* ENet's totals are 32 bits wide. */
static void collect_counters(UdpTransport *udp)
{
    ENetHost *host = udp->host;
    udp->base.counters.sent_bytes += host->totalSentData;
    /* It sent no bytes if its datagrams were queued, and then they are counted as they leave. */
    udp->base.counters.sent_datagrams += host->totalSentData > 0 ? host->totalSentPackets : 0;
    udp->base.counters.received_bytes += host->totalReceivedData;
    udp->base.counters.received_datagrams += host->totalReceivedPackets;

    host->totalSentData = host->totalSentPackets = 0;
    host->totalReceivedData = host->totalReceivedPackets = 0;
}

static UdpPeer *evict_for(UdpTransport *udp, Host newcomer)
{
    PendingPeer pending[TRANSPORT_PEERS_MAX];
    int count = 0;
    for (PeerId id = 0; id < udp->base.options.peer_limit; id++) {
        const UdpPeer *peer = &udp->peers[id];
        if (!peer->open || !peer->admitted) {
            Host host = address_from_enet(peer->enet->address).host;
            pending[count++] = (PendingPeer){id, host, peer->since_ns};
        }
    }
    PeerId id = eviction_choose(pending, count, newcomer, udp->base.now_ns);
    if (id == PEER_NONE) {
        return NULL;
    }
    UdpPeer *victim = &udp->peers[id];
    victim->evicted |= victim->open;
    victim->open = false;
    enet_peer_disconnect_now(victim->enet, TRANSPORT_REASON_TIMEOUT);
    return victim;
}

/* Frees a slot if need be. ENet will give the connection the first one that is free. False if there
 * is none, or if the request is a repeat. */
static bool prepare_slot(UdpTransport *udp, Address from, uint32_t connection)
{
    UdpPeer *slot = NULL;
    for (PeerId id = udp->base.options.peer_limit - 1; id >= 0; id--) {
        const ENetPeer *enet = udp->peers[id].enet;
        if (enet->state == ENET_PEER_STATE_DISCONNECTED) {
            slot = &udp->peers[id];
        } else if (enet->connectID == connection &&
                   address_equal(address_from_enet(enet->address), from)) {
            return false;
        }
    }
    slot = slot ? slot : evict_for(udp, from.host);
    if (slot) {
        slot->since_ns = udp->base.now_ns;
        slot->dialled_ip = udp->socket.dialled_ip;
    }
    return slot != NULL;
}

static void answer(UdpTransport *udp, Address to, const void *data, size_t size)
{
    if (udp_socket_send(udp->host->socket, udp->socket.dialled_ip, to, data, size)) {
        udp->base.counters.sent_bytes += size;
        udp->base.counters.sent_datagrams++;
    }
}

/* False unless ENet is to make a peer for it. */
static bool take_connect(UdpTransport *udp, Address from, const ENetProtocolConnect *request)
{
    const uint32_t cookie = ENET_NET_TO_HOST_32(request->data);
    if (cookie_is_good(&udp->secret, from, cookie, udp->base.now_ns)) {
        return prepare_slot(udp, from, request->connectID);
    }
    if (cookie == COOKIE_OF_RELEASE_0_1) {
        const EnetRefusal refusal = internals_refusal(request, REFUSAL_CLIENT_TOO_OLD);
        answer(udp, from, &refusal, sizeof refusal);
    } else {
        const Retry retry = cookie_offer(&udp->secret, from, request->connectID, udp->base.now_ns);
        answer(udp, from, &retry, sizeof retry);
    }
    return false;
}

static void take_retry(UdpTransport *udp, Address from, Retry retry)
{
    for (PeerId id = 0; id < udp->base.options.peer_limit; id++) {
        UdpPeer *peer = &udp->peers[id];
        if (peer->enet->state == ENET_PEER_STATE_CONNECTING &&
            peer->enet->connectID == retry.connection &&
            address_equal(address_from_enet(peer->enet->address), from)) {
            peer->has_cookie = true;
            internals_repeat_connect(peer->enet, retry.cookie);
        }
    }
}

/* Returns 1 for a datagram that ENet is not to see. */
static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event)
{
    (void)event;
    const uint8_t *data = host->receivedData;
    UdpTransport *udp = host->peers[0].data;
    Address from = address_from_enet(host->receivedAddress);
    FastDatagram fast;
    if (fast_path_read(data, host->receivedDataLength, &fast)) {
        receive_queue_add(&udp->incoming, (Arrival){from, fast.header, (uint32_t)fast.packet_size},
                          fast.packet);
        internals_keep_last(host, fast.rider_size);
        return !internals_is_harmless(host);
    }
    const DatagramPath path = {from, host_from_ipv4(udp->socket.dialled_ip)};
    if (udp->on_shared &&
        udp->on_shared(udp->shared_context, path, data, host->receivedDataLength)) {
        return 1;
    }
    Retry retry;
    if (!udp->base.options.listen && cookie_read_retry(data, host->receivedDataLength, &retry)) {
        take_retry(udp, from, retry);
        return 1;
    }
    if (udp->on_raw && host->receivedDataLength >= 2 && data[0] == 0xFF && data[1] == 0xFF) {
        udp->raw_source_ip = udp->socket.dialled_ip;
        udp->on_raw(udp->raw_context, from, data, host->receivedDataLength);
        udp->raw_source_ip = INADDR_ANY;
        return 1;
    }
    ENetProtocolConnect request;
    if (udp->base.options.listen && internals_is_connect(host, &request)) {
        return !take_connect(udp, from, &request);
    }
    return !internals_is_harmless(host);
}

/* One pass of ENet stops after 256 datagrams, or at an empty or oversized one, so only the socket
 * can say whether it is drained. False if it is, or if this round has read enough. */
static bool run_pass(UdpTransport *udp)
{
    if (udp->round_datagrams == 0) {
        send_queued(udp); /* For a caller who only polls. */
        udp_socket_begin_round(&udp->socket);
    } else if (udp->round_datagrams >= ROUND_DATAGRAMS_MAX ||
               !udp_socket_may_have_more(&udp->socket)) {
        return false;
    }
    prepare_enet(udp);
    const int result = enet_host_service(udp->host, &udp->postponed, 0);
    udp->round_datagrams += max_int((int)udp->host->totalReceivedPackets, PASS_COST_DATAGRAMS);
    udp->base.counters.socket_errors += result < 0;
    collect_counters(udp);
    return true;
}

static bool next_enet_event(UdpTransport *udp, ENetEvent *event)
{
    if (udp->postponed.type == ENET_EVENT_TYPE_NONE) {
        return enet_host_check_events(udp->host, event) > 0;
    }
    *event = udp->postponed;
    udp->postponed = (ENetEvent){0};
    return true;
}

static bool next_unreliable(UdpTransport *udp, TransportEvent *event)
{
    Arrival arrival;
    for (const uint8_t *packet; (packet = receive_queue_take(&udp->incoming, &arrival)) != NULL;) {
        const PeerId id = arrival.header.slot;
        if (id < udp->base.options.peer_limit &&
            udp_peer_takes(&udp->peers[id], arrival.from, arrival.header, udp->base.now_ns)) {
            *event = (TransportEvent){TRANSPORT_RECEIVED, id, CHANNEL_UNRELIABLE, packet,
                                      .size = arrival.size};
            return true;
        }
    }
    return false;
}

static bool report_loss(UdpTransport *udp, PeerId id, TransportEvent *event)
{
    udp->peers[id].evicted = false;
    *event = (TransportEvent){
        .kind = TRANSPORT_DISCONNECTED, .peer = id, .reason = TRANSPORT_REASON_TIMEOUT};
    return true;
}

/* False for an event that is not the caller's business. */
static bool translate_event(UdpTransport *udp, const ENetEvent *enet, TransportEvent *event)
{
    PeerId id = (PeerId)(enet->peer - udp->host->peers);
    UdpPeer *peer = &udp->peers[id];
    if (peer->evicted) {
        udp->postponed = *enet;
        return report_loss(udp, id, event);
    }
    if (enet->type == ENET_EVENT_TYPE_RECEIVE) {
        udp->delivered = enet->packet;
        *event = (TransportEvent){.kind = TRANSPORT_RECEIVED,
                                  .peer = id,
                                  .channel = CHANNEL_RELIABLE,
                                  .data = enet->packet->data,
                                  .size = enet->packet->dataLength};
        return peer->open && event->size > 0;
    }
    /* Only release 0.1 lets a client in with no cookie. */
    const bool is_old =
        enet->type == ENET_EVENT_TYPE_CONNECT && !udp->base.options.listen && !peer->has_cookie;
    if (enet->type == ENET_EVENT_TYPE_CONNECT && !is_old) {
        udp_peer_open(peer, udp->base.now_ns);
        *event = (TransportEvent){.kind = TRANSPORT_CONNECTED, .peer = id};
        return true;
    }

    bool was_open = peer->open;
    peer->open = false;
    prepare_enet(udp);
    enet_peer_disconnect_now(enet->peer, 0);
    *event = (TransportEvent){.kind = TRANSPORT_DISCONNECTED,
                              .peer = id,
                              .reason = is_old ? REFUSAL_SERVER_TOO_OLD : enet->data};
    return was_open;
}

static void release_delivered(UdpTransport *udp)
{
    enet_packet_destroy(udp->delivered);
    udp->delivered = NULL;
}

static bool udp_poll(Transport *transport, TransportEvent *event)
{
    UdpTransport *udp = (UdpTransport *)transport;
    release_delivered(udp);
    do {
        /* ENet's first, because they may open the connection that a packet is for. */
        for (ENetEvent enet; next_enet_event(udp, &enet); release_delivered(udp)) {
            if (translate_event(udp, &enet, event)) {
                return true;
            }
        }
        if (next_unreliable(udp, event)) {
            return true;
        }
    } while (run_pass(udp));
    for (PeerId id = 0; id < transport->options.peer_limit; id++) {
        if (udp->peers[id].evicted || udp_peer_maintain(&udp->peers[id], transport)) {
            return report_loss(udp, id, event);
        }
    }
    udp->round_datagrams = 0;
    return false;
}

static PeerId udp_connect(Transport *transport, Address address)
{
    UdpTransport *udp = (UdpTransport *)transport;
    ENetAddress target = address_to_enet(address);
    ENetPeer *enet = enet_host_connect(udp->host, &target, 1, COOKIE_WANTED);
    if (!enet) {
        return PEER_NONE;
    }
    PeerId id = (PeerId)(enet - udp->host->peers);
    udp->peers[id].dialled_ip = INADDR_ANY;
    udp->peers[id].has_cookie = false;
    udp_peer_open(&udp->peers[id], transport->now_ns);
    return id;
}

static bool udp_send(Transport *transport, PeerId id, Channel channel, const void *data,
                     size_t size)
{
    UdpTransport *udp = (UdpTransport *)transport;
    UdpPeer *peer = &udp->peers[id];
    return peer->open && (channel == CHANNEL_RELIABLE
                              ? udp_peer_send_reliable(peer, data, size)
                              : udp_peer_send_unreliable(peer, udp->outgoing, data, size));
}

static void udp_flush(Transport *transport)
{
    UdpTransport *udp = (UdpTransport *)transport;
    prepare_enet(udp);
    enet_host_flush(udp->host);
    collect_counters(udp);
    send_queued(udp);
}

static void udp_disconnect(Transport *transport, PeerId id, uint32_t reason)
{
    UdpPeer *peer = &((UdpTransport *)transport)->peers[id];
    if (peer->open) {
        prepare_enet((UdpTransport *)transport);
        udp_peer_close(peer, reason, transport->now_ns);
    }
}

static void udp_admit(Transport *transport, PeerId id)
{
    ((UdpTransport *)transport)->peers[id].admitted = true;
}

static PeerInfo udp_peer(const Transport *transport, PeerId id)
{
    return udp_peer_info(&((const UdpTransport *)transport)->peers[id]);
}

static void udp_destroy(Transport *transport)
{
    UdpTransport *udp = (UdpTransport *)transport;
    release_delivered(udp);
    enet_packet_destroy(udp->postponed.packet);
    send_queued(udp);
    send_queue_destroy(udp->outgoing);
    free(udp->incoming.bytes);
    udp_socket_select(NULL);
    udp_socket_release(&udp->socket);
    enet_host_destroy(udp->host);
    enet_deinitialize();
    free(udp->peers);
    free(udp);
}

static bool udp_is_own_host(const Transport *transport, Host host)
{
    (void)transport;
    return host_is_own(host);
}

static const TransportBackend udp_backend = {
    .destroy = udp_destroy,
    .connect = udp_connect,
    .poll = udp_poll,
    .send = udp_send,
    .flush = udp_flush,
    .disconnect = udp_disconnect,
    .admit = udp_admit,
    .peer = udp_peer,
    .is_own_host = udp_is_own_host,
};

static const UdpTransport *as_udp(const Transport *transport)
{
    REQUIRE(transport->backend == &udp_backend);
    return (const UdpTransport *)transport;
}

static void set_host_limits(ENetHost *host, TransportOptions options)
{
    host->mtu = ENET_MTU;
    for (size_t i = 0; i < host->peerCount; i++) {
        host->peers[i].mtu = ENET_MTU;
    }
    host->maximumPacketSize = TRANSPORT_RELIABLE_BYTES_MAX;
    if (!options.listen) {
        host->duplicatePeers = 0; /* Any ENet host with a free slot would accept a connection. */
        return;
    }
    host->maximumWaitingData = SERVER_WAITING_BYTES_MAX;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SERVER_SOCKET_BUFFER_BYTES);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SERVER_SOCKET_BUFFER_BYTES);
}

/* What enet_crc32 gives, several times faster. */
static enet_uint32 ENET_CALLBACK checksum_of(const ENetBuffer *buffers, size_t count)
{
    uLong crc = 0;
    for (size_t i = 0; i < count; i++) {
        crc = crc32_z(crc, buffers[i].data, buffers[i].dataLength);
    }
    return ENET_HOST_TO_NET_32((enet_uint32)crc);
}

/* Left to itself, ENet tells connections from one address apart by two bits, so whoever is given a
 * crashed client's port takes that client's packets, and its goodbye. A checksum covers the whole
 * id of the connection. ENet would draw that id from the time and the host's place in memory. */
static void tell_connections_apart(ENetHost *host)
{
    REQUIRE(sodium_init() >= 0);
    host->randomSeed = randombytes_random();
    host->checksum = checksum_of;
}

Transport *udp_transport_create(TransportOptions options, bool *port_busy, Error *error)
{
    REQUIRE(options.peer_limit > 0 && options.peer_limit <= TRANSPORT_PEERS_MAX);
    if (port_busy) {
        *port_busy = false;
    }

    ENetHost *host =
        enet_initialize() == 0 ? enet_host_create(NULL, (size_t)options.peer_limit, 1, 0, 0) : NULL;
    if (!host) {
        error_set(error, "cannot open a UDP socket: too many files may be open");
        return NULL;
    }
    set_host_limits(host, options);
    UdpTransport *udp = NEW(UdpTransport);
    udp->base = (Transport){.backend = &udp_backend, .options = options};
    udp->host = host;
    udp->secret = cookie_secret_make();
    udp->outgoing = send_queue_create(options.peer_limit);
    udp->socket = udp_socket_make(
        host->socket, options.listen ? UDP_BATCH_MAX : CLIENT_BATCH_DATAGRAMS, queue_for_enet, udp);
    if (options.listen && host_is_any(options.address.host)) {
        udp_socket_track_dialled_ip(host->socket);
    }
    /* The callback has no pointer of its own, but ENet never touches a peer's. */
    host->peers[0].data = udp;
    host->intercept = intercept;
    tell_connections_apart(host);
    udp->peers = NEW_ARRAY(UdpPeer, options.peer_limit);
    for (PeerId id = 0; id < options.peer_limit; id++) {
        udp->peers[id].enet = &host->peers[id];
    }
    if (!udp_socket_bind(host->socket, &udp->base.options.address, port_busy, error)) {
        udp_destroy(&udp->base);
        return NULL;
    }
    return &udp->base;
}

intptr_t udp_transport_socket(const Transport *transport)
{
    return as_udp(transport)->host->socket;
}

int udp_transport_receive_buffer_bytes(const Transport *transport)
{
    int bytes = 0;
    socklen_t size = sizeof bytes;
    getsockopt(as_udp(transport)->host->socket, SOL_SOCKET, SO_RCVBUF, (void *)&bytes, &size);
    return bytes;
}

void udp_transport_on_raw(Transport *transport, RawDatagramHandler *handler, void *context)
{
    REQUIRE(transport->backend == &udp_backend);
    UdpTransport *udp = (UdpTransport *)transport;
    udp->on_raw = handler;
    udp->raw_context = context;
}

static bool send_from(Transport *transport, uint32_t source_ip, Address to, const void *data,
                      size_t size)
{
    if (!udp_socket_send(as_udp(transport)->host->socket, source_ip, to, data, size)) {
        transport->counters.socket_errors++;
        return false;
    }
    transport->counters.sent_bytes += size;
    transport->counters.sent_datagrams++;
    return true;
}

bool udp_transport_send_raw(Transport *transport, Address to, const void *data, size_t size)
{
    return send_from(transport, as_udp(transport)->raw_source_ip, to, data, size);
}

void udp_transport_share_port(Transport *transport, SharedPortHandler *handler, void *context)
{
    REQUIRE(transport->backend == &udp_backend);
    UdpTransport *udp = (UdpTransport *)transport;
    udp->on_shared = handler;
    udp->shared_context = context;
}

void udp_transport_send_by(Transport *transport, DatagramPath path, const void *data, size_t size)
{
    send_from(transport, host_to_ipv4(path.local), path.remote, data, size);
}
