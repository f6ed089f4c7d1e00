#include "protocol/transport/virtual_peer.h"

#include <string.h>

enum {
    PING_INTERVAL_MS = 500,
    SEEN_WINDOW = 64,
};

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
    int sample_ms = (int)((peer->transport->now_ns - sent_ns) / NS_PER_MS);
    peer->round_trip_ms =
        peer->round_trip_ms > 0 ? (3 * peer->round_trip_ms + sample_ms + 2) / 4 : sample_ms;
}

static bool is_first_sight(VirtualPeer *peer, uint64_t number)
{
    if (number > peer->unreliable_newest) {
        uint64_t advance = number - peer->unreliable_newest;
        peer->unreliable_seen = advance < SEEN_WINDOW ? peer->unreliable_seen << advance : 0;
        peer->unreliable_newest = number;
    }
    uint64_t age = peer->unreliable_newest - number;
    if (age >= SEEN_WINDOW || (peer->unreliable_seen >> age & 1)) {
        return false;
    }
    peer->unreliable_seen |= UINT64_C(1) << age;
    return true;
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
        return is_first_sight(peer, header->number);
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

void virtual_peer_open(VirtualPeer *peer, VirtualPeerState state, Address address,
                       uint64_t connection)
{
    peer->address = address;
    peer->connection = connection;
    peer->since_ns = peer->transport->now_ns;
    enter_state(peer, state);
}

void virtual_peer_leave(VirtualPeer *peer, uint32_t reason)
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

void virtual_peer_free(VirtualPeer *peer)
{
    virtual_stream_release(&peer->stream);
    *peer = (VirtualPeer){.transport = peer->transport, .outbox = peer->outbox, .id = peer->id};
}

bool virtual_peer_is_open(const VirtualPeer *peer)
{
    return peer->state == VIRTUAL_PEER_CONNECTING || peer->state == VIRTUAL_PEER_CONNECTED;
}

void virtual_peer_send_unreliable(VirtualPeer *peer, const void *data, size_t size)
{
    Datagram datagram;
    datagram.header = (DatagramHeader){
        .kind = DATAGRAM_UNRELIABLE, .number = peer->unreliable_sent++, .size = size};
    memcpy(datagram.bytes, data, size);
    post(peer, &datagram);
}

void virtual_peer_transmit(VirtualPeer *peer)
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
        peer->repeat_ns = now_ns + (connected ? PING_INTERVAL_MS : RESEND_INTERVAL_MS) * NS_PER_MS;
        post_signal(peer, repeated[peer->state],
                    peer->state == VIRTUAL_PEER_LEAVING ? peer->leaving_reason : now_ns);
    }
    int round_trip_ms = peer->round_trip_ms > 0 ? peer->round_trip_ms : RESEND_INTERVAL_MS;
    virtual_stream_transmit(&peer->stream, now_ns, round_trip_ms, post, peer);
}

bool virtual_peer_receive(VirtualPeer *peer, const Datagram *datagram, TransportEvent *event)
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

bool virtual_peer_evict(VirtualPeer *peer, TransportEvent *event)
{
    if (peer->state != VIRTUAL_PEER_LEAVING) {
        post_signal(peer, DATAGRAM_GOODBYE, TRANSPORT_REASON_TIMEOUT);
    }
    return close_with_event(peer, TRANSPORT_REASON_TIMEOUT, event);
}

bool virtual_peer_time_out(VirtualPeer *peer, TransportEvent *event)
{
    int patience_ms = virtual_peer_is_open(peer) ? TRANSPORT_TIMEOUT_MS : HANDSHAKE_TIMEOUT_MS;
    return peer->state != VIRTUAL_PEER_FREE &&
           transport_waited(peer->transport, peer->heard_ns, patience_ms) &&
           close_with_event(peer, TRANSPORT_REASON_TIMEOUT, event);
}
