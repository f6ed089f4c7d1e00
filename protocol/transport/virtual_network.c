#include "protocol/transport/virtual_network.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/transport/eviction.h"
#include "protocol/transport/replay_window.h"
#include "protocol/transport/virtual_stream.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

typedef struct {
    Address address;
    FaultyLink outgoing;
    FaultyLink incoming;
    DelayQueue arrivals;
} VirtualPort;

enum {
    FIRST_IP = 0x0A000001,
    FIRST_FREE_PORT = 49152,
};

struct VirtualNetwork {
    Rng seeds;
    VirtualPort **ports;
    int port_count;
    int port_capacity;
    uint32_t ips_given;
    uint64_t connections_made;
};

static VirtualPort *find_port(const VirtualNetwork *network, Address address)
{
    for (int i = 0; i < network->port_count; i++) {
        if (address_equal(network->ports[i]->address, address)) {
            return network->ports[i];
        }
    }
    return NULL;
}

VirtualNetwork *virtual_network_create(uint64_t seed)
{
    VirtualNetwork *network = NEW(VirtualNetwork);
    network->seeds = rng_make(seed);
    return network;
}

void virtual_network_destroy(VirtualNetwork *network)
{
    REQUIRE(network->port_count == 0);
    free(network->ports);
    free(network);
}

static uint64_t virtual_network_new_connection(VirtualNetwork *network)
{
    return ++network->connections_made;
}

static VirtualPort *virtual_port_open(VirtualNetwork *network, Address address)
{
    if (host_is_any(address.host)) {
        address.host = host_from_ipv4(FIRST_IP + network->ips_given++);
    }
    if (address.port == 0) {
        address.port = FIRST_FREE_PORT;
        while (find_port(network, address)) {
            address.port++;
        }
    }
    if (find_port(network, address)) {
        return NULL;
    }
    VirtualPort *port = NEW(VirtualPort);
    port->address = address;
    port->outgoing = faulty_link_make((Faults){0}, rng_next(&network->seeds));
    port->incoming = faulty_link_make((Faults){0}, rng_next(&network->seeds));
    network->ports = memory_reserve(network->ports, &network->port_capacity,
                                    network->port_count + 1, sizeof(VirtualPort *));
    network->ports[network->port_count++] = port;
    return port;
}

static void virtual_port_close(VirtualNetwork *network, VirtualPort *port)
{
    for (int i = 0; i < network->port_count; i++) {
        if (network->ports[i] == port) {
            network->ports[i] = network->ports[--network->port_count];
        }
    }
    delay_queue_release(&port->arrivals);
    free(port);
}

static void virtual_port_send(VirtualNetwork *network, VirtualPort *port, const Datagram *datagram,
                              uint64_t now_ns)
{
    VirtualPort *receiver = find_port(network, datagram->header.to);
    Fate leaving = faulty_link_draw(&port->outgoing);
    for (int i = 0; receiver && i < leaving.copies; i++) {
        Fate arriving = faulty_link_draw(&receiver->incoming);
        for (int j = 0; j < arriving.copies; j++) {
            uint64_t due_ns = now_ns + leaving.delay_ns[i] + arriving.delay_ns[j];
            delay_queue_push_copy(&receiver->arrivals, due_ns, datagram,
                                  datagram_memory_bytes(datagram));
        }
    }
}

typedef enum {
    VIRTUAL_PEER_FREE,
    VIRTUAL_PEER_CONNECTING,
    VIRTUAL_PEER_ACCEPTING, /* The caller hears of it only once the other end has answered. */
    VIRTUAL_PEER_CONNECTED,
    VIRTUAL_PEER_LEAVING,
} VirtualPeerState;

/* One end of a connection. */
typedef struct {
    const Transport *transport;
    DelayQueue *outbox;
    PeerId id;
    VirtualPeerState state;
    Address address;
    PeerId remote_id;
    uint64_t connection;
    bool admitted;
    uint64_t since_ns;
    uint64_t heard_ns;
    uint64_t repeat_ns; /* When the next ping, or step of a handshake, is due. */
    uint32_t leaving_reason;
    int round_trip_ms;
    uint64_t unreliable_sent;
    ReplayWindow unreliable_seen;
    VirtualStream stream;
} VirtualPeer;

enum { PING_INTERVAL_MS = 500 };

static void virtual_peer_free(VirtualPeer *peer)
{
    virtual_stream_release(&peer->stream);
    *peer = (VirtualPeer){.transport = peer->transport, .outbox = peer->outbox, .id = peer->id};
}

/* Whether the caller knows of it. */
static bool virtual_peer_is_open(const VirtualPeer *peer)
{
    return peer->state == VIRTUAL_PEER_CONNECTING || peer->state == VIRTUAL_PEER_CONNECTED;
}

static void post(void *context, Datagram *datagram)
{
    const VirtualPeer *peer = context;
    DatagramHeader *header = &datagram->header;
    header->from = peer->transport->options.address;
    header->to = peer->address;
    header->from_peer = peer->id;
    header->to_peer = peer->remote_id;
    header->connection = peer->connection;
    delay_queue_push_copy(peer->outbox, 0, datagram, datagram_memory_bytes(datagram));
}

static void post_signal(VirtualPeer *peer, DatagramKind kind, uint64_t number)
{
    Datagram datagram;
    datagram.header = (DatagramHeader){.kind = kind, .number = number};
    post(peer, &datagram);
}

static void enter_state(VirtualPeer *peer, VirtualPeerState state)
{
    peer->state = state;
    peer->heard_ns = peer->transport->now_ns;
    peer->repeat_ns = 0;
}

static void measure_round_trip(VirtualPeer *peer, uint64_t sent_ns)
{
    int sample_ms = (int)((peer->transport->now_ns - sent_ns) / TRANSPORT_NS_PER_MS);
    peer->round_trip_ms =
        peer->round_trip_ms > 0 ? (3 * peer->round_trip_ms + sample_ms + 2) / 4 : sample_ms;
}

static bool receive_connected(VirtualPeer *peer, const Datagram *datagram, TransportEvent *event)
{
    const DatagramHeader *header = &datagram->header;
    peer->heard_ns = peer->transport->now_ns;
    switch (header->kind) {
    case DATAGRAM_ACCEPT:
    case DATAGRAM_PING:
        post_signal(peer, DATAGRAM_PONG, header->number);
        return false;
    case DATAGRAM_PONG:
        measure_round_trip(peer, header->number);
        return false;
    case DATAGRAM_FRAGMENT:
        virtual_stream_receive(&peer->stream, datagram);
        post_signal(peer, DATAGRAM_ACK, header->number);
        return false;
    case DATAGRAM_ACK:
        virtual_stream_acknowledge(&peer->stream, header->number);
        return false;
    case DATAGRAM_UNRELIABLE:
        *event = (TransportEvent){.kind = TRANSPORT_RECEIVED,
                                  .peer = peer->id,
                                  .channel = CHANNEL_UNRELIABLE,
                                  .data = datagram->bytes,
                                  .size = header->size};
        return replay_window_take(&peer->unreliable_seen, header->number);
    default:
        return false;
    }
}

static bool close_with_event(VirtualPeer *peer, uint32_t reason, TransportEvent *event)
{
    bool was_open = virtual_peer_is_open(peer);
    *event = (TransportEvent){.kind = TRANSPORT_DISCONNECTED, .peer = peer->id, .reason = reason};
    virtual_peer_free(peer);
    return was_open;
}

static void virtual_peer_open(VirtualPeer *peer, VirtualPeerState state, Address address,
                              uint64_t connection)
{
    peer->address = address;
    peer->connection = connection;
    peer->since_ns = peer->transport->now_ns;
    enter_state(peer, state);
}

static void virtual_peer_leave(VirtualPeer *peer, uint32_t reason)
{
    if (peer->state == VIRTUAL_PEER_CONNECTED) {
        peer->leaving_reason = reason;
        peer->admitted = false;
        virtual_stream_release(&peer->stream);
        enter_state(peer, VIRTUAL_PEER_LEAVING);
    } else if (peer->state == VIRTUAL_PEER_CONNECTING) {
        virtual_peer_free(peer);
    }
}

static void virtual_peer_send_unreliable(VirtualPeer *peer, const void *data, size_t size)
{
    Datagram datagram;
    datagram.header = (DatagramHeader){
        .kind = DATAGRAM_UNRELIABLE, .number = peer->unreliable_sent++, .size = size};
    memcpy(datagram.bytes, data, size);
    post(peer, &datagram);
}

static void virtual_peer_transmit(VirtualPeer *peer)
{
    static const DatagramKind repeated[] = {
        [VIRTUAL_PEER_CONNECTING] = DATAGRAM_CONNECT,
        [VIRTUAL_PEER_ACCEPTING] = DATAGRAM_ACCEPT,
        [VIRTUAL_PEER_CONNECTED] = DATAGRAM_PING,
        [VIRTUAL_PEER_LEAVING] = DATAGRAM_GOODBYE,
    };
    if (peer->state == VIRTUAL_PEER_FREE) {
        return;
    }
    uint64_t now_ns = peer->transport->now_ns;
    if (now_ns >= peer->repeat_ns) {
        bool connected = peer->state == VIRTUAL_PEER_CONNECTED;
        peer->repeat_ns = now_ns + (connected ? PING_INTERVAL_MS : TRANSPORT_RESEND_INTERVAL_MS) *
                                       TRANSPORT_NS_PER_MS;
        post_signal(peer, repeated[peer->state],
                    peer->state == VIRTUAL_PEER_LEAVING ? peer->leaving_reason : now_ns);
    }
    int round_trip_ms =
        peer->round_trip_ms > 0 ? peer->round_trip_ms : TRANSPORT_RESEND_INTERVAL_MS;
    virtual_stream_transmit(&peer->stream, now_ns, round_trip_ms, post, peer);
}

/* This and the next two are true if they have filled in an event. */
static bool virtual_peer_receive(VirtualPeer *peer, const Datagram *datagram, TransportEvent *event)
{
    const DatagramHeader *header = &datagram->header;
    if (header->kind == DATAGRAM_GOODBYE) {
        post_signal(peer, DATAGRAM_GOODBYE_ACK, 0);
    }
    if (header->kind == DATAGRAM_GOODBYE || header->kind == DATAGRAM_GOODBYE_ACK) {
        return close_with_event(peer, (uint32_t)header->number, event);
    }
    if (peer->state == VIRTUAL_PEER_CONNECTED) {
        return receive_connected(peer, datagram, event);
    }
    if ((peer->state == VIRTUAL_PEER_CONNECTING && header->kind == DATAGRAM_ACCEPT) ||
        (peer->state == VIRTUAL_PEER_ACCEPTING && header->kind == DATAGRAM_PONG)) {
        peer->remote_id = header->from_peer;
        enter_state(peer, VIRTUAL_PEER_CONNECTED);
        receive_connected(peer, datagram, event);
        *event = (TransportEvent){.kind = TRANSPORT_CONNECTED, .peer = peer->id};
        return true;
    }
    return false;
}

static bool virtual_peer_evict(VirtualPeer *peer, TransportEvent *event)
{
    if (peer->state != VIRTUAL_PEER_LEAVING) {
        post_signal(peer, DATAGRAM_GOODBYE, TRANSPORT_REASON_TIMEOUT);
    }
    return close_with_event(peer, TRANSPORT_REASON_TIMEOUT, event);
}

static bool virtual_peer_time_out(VirtualPeer *peer, TransportEvent *event)
{
    int patience_ms =
        virtual_peer_is_open(peer) ? TRANSPORT_TIMEOUT_MS : TRANSPORT_HANDSHAKE_TIMEOUT_MS;
    return peer->state != VIRTUAL_PEER_FREE &&
           transport_waited(peer->transport, peer->heard_ns, patience_ms) &&
           close_with_event(peer, TRANSPORT_REASON_TIMEOUT, event);
}

enum {
    /* What the real transport adds to an unreliable packet, so byte counts compare. */
    DATAGRAM_OVERHEAD_BYTES = 8
};

typedef struct {
    Transport base;
    VirtualNetwork *network;
    VirtualPort *port;
    VirtualPeer *peers;
    double clock_rate;
    DelayQueue outbox;
    VirtualPeer *last_heard; /* Only this one can have a reliable message waiting. */
    void *delivered;         /* Holds the data of the last event. */
} VirtualTransport;

static uint64_t network_time_ns(const VirtualTransport *self)
{
    uint64_t now_ns = self->base.now_ns;
    return now_ns + (uint64_t)(int64_t)((double)now_ns * (1 / self->clock_rate - 1));
}

static VirtualPeer *find_free_peer(VirtualTransport *self)
{
    for (PeerId id = 0; id < self->base.options.peer_limit; id++) {
        if (self->peers[id].state == VIRTUAL_PEER_FREE) {
            return &self->peers[id];
        }
    }
    return NULL;
}

static bool is_repeated(const VirtualTransport *self, const DatagramHeader *request)
{
    for (PeerId id = 0; id < self->base.options.peer_limit; id++) {
        if (self->peers[id].connection == request->connection) {
            return true;
        }
    }
    return false;
}

static VirtualPeer *find_evictable_peer(VirtualTransport *self, Host newcomer)
{
    PendingPeer pending[TRANSPORT_PEERS_MAX];
    int count = 0;
    for (PeerId id = 0; id < self->base.options.peer_limit; id++) {
        const VirtualPeer *peer = &self->peers[id];
        if (!peer->admitted) {
            pending[count++] = (PendingPeer){id, peer->address.host, peer->since_ns};
        }
    }
    PeerId victim = eviction_choose(pending, count, newcomer, self->base.now_ns);
    return victim != PEER_NONE ? &self->peers[victim] : NULL;
}

/* True if it has filled in the event of an evicted peer. */
static bool accept_connection(VirtualTransport *self, const DatagramHeader *request,
                              TransportEvent *event)
{
    if (!self->base.options.listen || is_repeated(self, request)) {
        return false;
    }
    bool has_event = false;
    VirtualPeer *peer = find_free_peer(self);
    if (!peer) {
        peer = find_evictable_peer(self, request->from.host);
        if (!peer) {
            return false;
        }
        has_event = virtual_peer_evict(peer, event);
    }
    virtual_peer_open(peer, VIRTUAL_PEER_ACCEPTING, request->from, request->connection);
    peer->remote_id = request->from_peer;
    return has_event;
}

static bool dispatch(VirtualTransport *self, const Datagram *datagram, TransportEvent *event)
{
    const DatagramHeader *header = &datagram->header;
    self->base.counters.received_bytes += header->size + DATAGRAM_OVERHEAD_BYTES;
    self->base.counters.received_datagrams++;
    if (header->kind == DATAGRAM_CONNECT) {
        return accept_connection(self, header, event);
    }
    if (header->to_peer >= self->base.options.peer_limit ||
        self->peers[header->to_peer].connection != header->connection) {
        return false;
    }
    self->last_heard = &self->peers[header->to_peer];
    return virtual_peer_receive(self->last_heard, datagram, event);
}

static bool take_reliable_message(VirtualTransport *self, TransportEvent *event)
{
    *event = (TransportEvent){
        .kind = TRANSPORT_RECEIVED, .peer = self->last_heard->id, .channel = CHANNEL_RELIABLE};
    event->data = self->delivered = virtual_stream_take(&self->last_heard->stream, &event->size);
    return event->data != NULL;
}

static void virtual_flush(Transport *transport)
{
    VirtualTransport *self = (VirtualTransport *)transport;
    for (PeerId id = 0; id < transport->options.peer_limit; id++) {
        virtual_peer_transmit(&self->peers[id]);
    }
    Datagram *datagram;
    while ((datagram = delay_queue_pop(&self->outbox, transport->now_ns))) {
        transport->counters.sent_bytes += datagram->header.size + DATAGRAM_OVERHEAD_BYTES;
        transport->counters.sent_datagrams++;
        virtual_port_send(self->network, self->port, datagram, network_time_ns(self));
        free(datagram);
    }
}

static bool virtual_poll(Transport *transport, TransportEvent *event)
{
    VirtualTransport *self = (VirtualTransport *)transport;
    do {
        free(self->delivered);
        if (take_reliable_message(self, event)) {
            return true;
        }
        self->delivered = delay_queue_pop(&self->port->arrivals, network_time_ns(self));
        if (self->delivered && dispatch(self, self->delivered, event)) {
            return true;
        }
    } while (self->delivered);
    for (PeerId id = 0; id < transport->options.peer_limit; id++) {
        if (virtual_peer_time_out(&self->peers[id], event)) {
            return true;
        }
    }
    virtual_flush(transport);
    return false;
}

static PeerId virtual_connect(Transport *transport, Address address)
{
    VirtualTransport *self = (VirtualTransport *)transport;
    VirtualPeer *peer = find_free_peer(self);
    if (!peer) {
        return PEER_NONE;
    }
    virtual_peer_open(peer, VIRTUAL_PEER_CONNECTING, address,
                      virtual_network_new_connection(self->network));
    return peer->id;
}

static bool virtual_send(Transport *transport, PeerId id, Channel channel, const void *data,
                         size_t size)
{
    VirtualPeer *peer = &((VirtualTransport *)transport)->peers[id];
    if (peer->state != VIRTUAL_PEER_CONNECTED) {
        return false;
    }
    if (channel == CHANNEL_RELIABLE) {
        virtual_stream_queue(&peer->stream, data, size);
    } else {
        virtual_peer_send_unreliable(peer, data, size);
    }
    return true;
}

static void virtual_disconnect(Transport *transport, PeerId id, uint32_t reason)
{
    virtual_peer_leave(&((VirtualTransport *)transport)->peers[id], reason);
}

static void virtual_admit(Transport *transport, PeerId id)
{
    VirtualPeer *peer = &((VirtualTransport *)transport)->peers[id];
    peer->admitted = virtual_peer_is_open(peer);
}

static PeerInfo virtual_peer(const Transport *transport, PeerId id)
{
    const VirtualPeer *peer = &((const VirtualTransport *)transport)->peers[id];
    if (!virtual_peer_is_open(peer)) {
        return (PeerInfo){0};
    }
    return (PeerInfo){
        .route = "virtual",
        .address = peer->address,
        .round_trip_ms = peer->round_trip_ms,
        .unreliable_bytes_max = TRANSPORT_UNRELIABLE_BYTES_MAX,
        .queued_reliable_bytes = peer->stream.queued_bytes,
    };
}

static void virtual_destroy(Transport *transport)
{
    VirtualTransport *self = (VirtualTransport *)transport;
    for (PeerId id = 0; id < transport->options.peer_limit; id++) {
        virtual_peer_free(&self->peers[id]);
    }
    virtual_port_close(self->network, self->port);
    delay_queue_release(&self->outbox);
    free(self->delivered);
    free(self->peers);
    free(self);
}

static bool virtual_is_own_host(const Transport *transport, Host host)
{
    (void)transport;
    return host_is_loopback(host);
}

static const TransportBackend virtual_backend = {
    .destroy = virtual_destroy,
    .connect = virtual_connect,
    .poll = virtual_poll,
    .send = virtual_send,
    .flush = virtual_flush,
    .disconnect = virtual_disconnect,
    .admit = virtual_admit,
    .peer = virtual_peer,
    .is_own_host = virtual_is_own_host,
};

Transport *virtual_transport_create(VirtualNetwork *network, TransportOptions options)
{
    REQUIRE(options.peer_limit > 0 && options.peer_limit <= TRANSPORT_PEERS_MAX);
    VirtualPort *port = virtual_port_open(network, options.address);
    if (!port) {
        return NULL;
    }
    options.address = port->address;
    VirtualTransport *self = NEW(VirtualTransport);
    self->base = (Transport){.backend = &virtual_backend, .options = options};
    self->network = network;
    self->port = port;
    self->clock_rate = 1;
    self->last_heard = self->peers = NEW_ARRAY(VirtualPeer, options.peer_limit);
    for (PeerId id = 0; id < options.peer_limit; id++) {
        self->peers[id] =
            (VirtualPeer){.transport = &self->base, .outbox = &self->outbox, .id = id};
    }
    return &self->base;
}

void virtual_transport_set_clock_rate(Transport *transport, double rate)
{
    REQUIRE(transport->backend == &virtual_backend && rate > 0);
    ((VirtualTransport *)transport)->clock_rate = rate;
}

void virtual_transport_set_faults(Transport *transport, Faults outgoing, Faults incoming)
{
    REQUIRE(transport->backend == &virtual_backend);
    VirtualPort *port = ((VirtualTransport *)transport)->port;
    port->outgoing.faults = outgoing;
    port->incoming.faults = incoming;
}
