#include <stdlib.h>

#include "protocol/transport/eviction.h"
#include "protocol/transport/virtual_network.h"
#include "protocol/transport/virtual_peer.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

enum {
    /* What ENet adds to a datagram that holds one unreliable message, so byte counts compare. */
    DATAGRAM_OVERHEAD_BYTES = 14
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

static VirtualPeer *find_evictable_peer(VirtualTransport *self, uint32_t newcomer_ip)
{
    PendingPeer pending[TRANSPORT_PEERS_MAX];
    int count = 0;
    for (PeerId id = 0; id < self->base.options.peer_limit; id++) {
        const VirtualPeer *peer = &self->peers[id];
        if (!peer->admitted) {
            pending[count++] = (PendingPeer){id, peer->address.ip, peer->since_ns};
        }
    }
    PeerId victim = eviction_choose(pending, count, newcomer_ip, self->base.now_ns);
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
        peer = find_evictable_peer(self, request->from.ip);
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

static const TransportBackend virtual_backend = {
    .destroy = virtual_destroy,
    .connect = virtual_connect,
    .poll = virtual_poll,
    .send = virtual_send,
    .flush = virtual_flush,
    .disconnect = virtual_disconnect,
    .admit = virtual_admit,
    .peer = virtual_peer,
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
