#include "protocol/transport/enet/udp_transport.h"
#include "protocol/messages/refusal.h"
#include "protocol/transport/enet/cookie.h"

#include <stdlib.h>

#include <sodium.h>

#include "protocol/transport/enet/enet_internals.h"
#include "protocol/transport/enet/resolver.h"
#include "protocol/transport/enet/udp_socket.h"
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
    PASS_COST_DATAGRAMS = 8, /* A pass walks every slot, however little it reads. */
};

/* One ENet peer, with the defaults that do not suit a game put right. */
typedef struct {
    ENetPeer *enet;
    bool open;           /* The caller knows of it, and has not been told that it is gone. */
    bool admitted;       /* It means nothing unless the peer is open. */
    bool evicted;        /* The caller has yet to be told. */
    uint64_t since_ns;   /* When it asked to connect. */
    uint32_t dialled_ip; /* Ours, that it asked. */
    bool has_cookie;     /* Of a connection that we asked for. */
    uint32_t connection; /* ENet gives no event for a half-open one; a new id shows it. */
    uint64_t heard_ns;   /* While it is not open: when its handshake or its farewell began. */
    size_t queued_reliable_bytes;
} UdpPeer;

enum {
    ENET_HEADER_BYTES_MAX = 32,
    ENET_MTU = TRANSPORT_DATAGRAM_BYTES_MAX - 4, /* ENet does not count its checksum. */
    /* ENet's own time-out counts only acknowledgements, which a lossy link can starve while plenty
     * else arrives. It is left to catch a peer that talks but never listens. */
    UNACKNOWLEDGED_TIMEOUT_MS = 30000,
};

static void count_off_packet(ENetPacket *packet)
{
    UdpPeer *peer = packet->userData;
    peer->queued_reliable_bytes -= packet->dataLength;
}

/* Call when connecting starts, and again when it succeeds. */
static void udp_peer_open(UdpPeer *peer, uint64_t now_ns)
{
    peer->open = true;
    peer->admitted = false;
    peer->heard_ns = now_ns;
    enet_peer_timeout(peer->enet, 0, UNACKNOWLEDGED_TIMEOUT_MS, UNACKNOWLEDGED_TIMEOUT_MS);
    if (peer->enet->state == ENET_PEER_STATE_CONNECTED) {
        /* With any deceleration, a rising round trip makes the sender discard snapshots. */
        enet_peer_throttle_configure(peer->enet, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    }
}

static void udp_peer_close(UdpPeer *peer, uint32_t reason, uint64_t now_ns)
{
    peer->open = false;
    peer->heard_ns = now_ns;
    enet_peer_disconnect(peer->enet, reason);
}

static bool udp_peer_send(UdpPeer *peer, Channel channel, const void *data, size_t size)
{
    /* A sequenced packet would be dropped if overtaken, and every 65,536th would turn reliable and
     * hold up those behind it. */
    bool reliable = channel == CHANNEL_RELIABLE;
    ENetPacket *packet = enet_packet_create(
        data, size, reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet) {
        return false;
    }
    if (reliable) {
        peer->queued_reliable_bytes += size;
        packet->userData = peer;
        packet->freeCallback = count_off_packet;
    }
    if (enet_peer_send(peer->enet, (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
        return false;
    }
    return true;
}

/* Keeps its timers, once the socket has been read. True if an open peer has just been lost. */
static bool udp_peer_maintain(UdpPeer *peer, const Transport *transport)
{
    ENetPeer *enet = peer->enet;
    if (enet->state == ENET_PEER_STATE_DISCONNECTED) {
        return false;
    }
    if (enet->connectID != peer->connection || (peer->open && internals_take_heard(enet))) {
        peer->connection = enet->connectID;
        peer->heard_ns = transport->now_ns;
    }
    int patience_ms = peer->open ? TRANSPORT_TIMEOUT_MS : TRANSPORT_HANDSHAKE_TIMEOUT_MS;
    if (!transport_waited(transport, peer->heard_ns, patience_ms)) {
        internals_limit_back_off(enet);
        return false;
    }
    bool was_open = peer->open;
    enet_peer_reset(enet);
    peer->open = false;
    peer->connection = 0;
    return was_open;
}

static PeerInfo udp_peer_info(const UdpPeer *peer)
{
    if (!peer->open) {
        return (PeerInfo){0};
    }
    /* The client chooses the MTU, and one byte past it would make a packet reliable. */
    int fitting_bytes = (int)peer->enet->mtu - ENET_HEADER_BYTES_MAX;
    bool measured = peer->enet->lastReceiveTime != 0;
    return (PeerInfo){
        .route = "enet",
        .address = address_from_enet(peer->enet->address),
        .round_trip_ms = measured ? (int)peer->enet->roundTripTime : 0,
        .unreliable_bytes_max = (size_t)min_int(fitting_bytes, TRANSPORT_UNRELIABLE_BYTES_MAX),
        .queued_reliable_bytes = peer->queued_reliable_bytes,
    };
}

typedef struct {
    Transport base;
    ENetHost *host;
    UdpSocket socket;
    CookieSecret secret;
    UdpPeer *peers;
    PeerId last_addressee;
    ENetPacket *delivered; /* Holds the data of the last event. */
    ENetEvent postponed;   /* Until the caller knows that its slot has changed hands. */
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
static uint32_t choose_source(void *context, Address to, const uint8_t *header)
{
    UdpTransport *udp = context;
    int count = udp->base.options.peer_limit;
    for (int i = 0; i < count; i++) {
        PeerId id = (udp->last_addressee + i) % count;
        const ENetPeer *enet = udp->peers[id].enet;
        if (enet->state != ENET_PEER_STATE_DISCONNECTED &&
            address_equal(address_from_enet(enet->address), to) && internals_is_for(enet, header)) {
            udp->last_addressee = id;
            return udp->peers[id].dialled_ip;
        }
    }
    return INADDR_ANY;
}

/* ENet's totals are 32 bits wide. */
static void collect_counters(UdpTransport *udp)
{
    ENetHost *host = udp->host;
    udp->base.counters.sent_bytes += host->totalSentData;
    udp->base.counters.sent_datagrams += host->totalSentPackets;
    udp->base.counters.received_bytes += host->totalReceivedData;
    udp->base.counters.received_datagrams += host->totalReceivedPackets;
    udp->base.counters.socket_errors += udp->socket.failed_sends;
    udp->socket.failed_sends = 0;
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
 * can say whether it is drained. */
static bool next_enet_event(UdpTransport *udp, ENetEvent *event)
{
    if (udp->postponed.type != ENET_EVENT_TYPE_NONE) {
        *event = udp->postponed;
        udp->postponed = (ENetEvent){0};
        return true;
    }
    while (enet_host_check_events(udp->host, event) <= 0) {
        if (udp->round_datagrams >= ROUND_DATAGRAMS_MAX ||
            (udp->round_datagrams > 0 && !udp_socket_is_readable(udp->host->socket))) {
            return false;
        }
        prepare_enet(udp);
        int result = enet_host_service(udp->host, event, 0);
        udp->round_datagrams += max_int((int)udp->host->totalReceivedPackets, PASS_COST_DATAGRAMS);
        udp->base.counters.socket_errors += result < 0;
        collect_counters(udp);
        if (result > 0) {
            break;
        }
    }
    return true;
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
                                  .channel = enet->channelID,
                                  .data = enet->packet->data,
                                  .size = enet->packet->dataLength};
        return peer->open && event->size > 0;
    }
    /* Only release 0.1 lets a client in with no cookie. */
    const bool is_old =
        enet->type == ENET_EVENT_TYPE_CONNECT && !udp->base.options.listen && !peer->has_cookie;
    if (enet->type == ENET_EVENT_TYPE_CONNECT && enet->peer->channelCount == CHANNEL_COUNT &&
        !is_old) {
        udp_peer_open(peer, udp->base.now_ns);
        *event = (TransportEvent){.kind = TRANSPORT_CONNECTED, .peer = id};
        return true;
    }
    /* It has gone, or it is some other program that speaks ENet. */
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
    ENetEvent enet;
    while (next_enet_event(udp, &enet)) {
        if (translate_event(udp, &enet, event)) {
            return true;
        }
        release_delivered(udp);
    }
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
    ENetPeer *enet = enet_host_connect(udp->host, &target, CHANNEL_COUNT, COOKIE_WANTED);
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
    UdpPeer *peer = &((UdpTransport *)transport)->peers[id];
    return peer->open && udp_peer_send(peer, channel, data, size);
}

static void udp_flush(Transport *transport)
{
    UdpTransport *udp = (UdpTransport *)transport;
    prepare_enet(udp);
    enet_host_flush(udp->host);
    collect_counters(udp);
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
    udp_socket_select(NULL);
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

/* Left to itself, ENet tells connections from one address apart by two bits, so whoever is given a
 * crashed client's port takes that client's packets, and its goodbye. A checksum covers the whole
 * id of the connection. ENet would draw that id from the time and the host's place in memory. */
static void tell_connections_apart(ENetHost *host)
{
    REQUIRE(sodium_init() >= 0);
    host->randomSeed = randombytes_random();
    host->checksum = enet_crc32;
}

Transport *udp_transport_create(TransportOptions options, bool *port_busy, Error *error)
{
    REQUIRE(options.peer_limit > 0 && options.peer_limit <= TRANSPORT_PEERS_MAX);
    if (port_busy) {
        *port_busy = false;
    }
    /* A declared bandwidth would throttle snapshots, so both are 0. */
    ENetHost *host = enet_initialize() == 0
                         ? enet_host_create(NULL, (size_t)options.peer_limit, CHANNEL_COUNT, 0, 0)
                         : NULL;
    if (!host) {
        error_set(error, "cannot open a UDP socket: too many files may be open");
        return NULL;
    }
    set_host_limits(host, options);
    UdpTransport *udp = NEW(UdpTransport);
    udp->base = (Transport){.backend = &udp_backend, .options = options};
    udp->host = host;
    udp->secret = cookie_secret_make();
    udp->socket = (UdpSocket){.handle = host->socket, .context = udp};
    if (options.listen && host_is_any(options.address.host)) {
        udp_socket_track_dialled_ip(host->socket);
        udp->socket.choose_source = choose_source;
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
