#include "protocol/transport/enet/udp_peer.h"

#include "protocol/transport/enet/enet_internals.h"
#include "shared/math/scalar.h"

enum {
    /* ENet's own time-out counts only acknowledgements, which a lossy link can starve while plenty
     * else arrives. It is left to catch a peer that talks but never listens. */
    UNACKNOWLEDGED_TIMEOUT_MS = 30000,
    /* Half a second of them. Reordering makes only a few. */
    LATE_PACKETS_IN_A_ROW_MAX = 30,
};

static void count_off_packet(ENetPacket *packet)
{
    UdpPeer *peer = packet->userData;
    peer->queued_reliable_bytes -= packet->dataLength;
}

void udp_peer_open(UdpPeer *peer, uint64_t now_ns)
{
    peer->open = true;
    peer->admitted = false;
    peer->heard_ns = now_ns;
    enet_peer_timeout(peer->enet, 0, UNACKNOWLEDGED_TIMEOUT_MS, UNACKNOWLEDGED_TIMEOUT_MS);
    peer->unreliable_sent = 0;
    peer->unreliable_seen = (ReplayWindow){0};
    peer->late_in_a_row = 0;
}

void udp_peer_close(UdpPeer *peer, uint32_t reason, uint64_t now_ns)
{
    peer->open = false;
    peer->heard_ns = now_ns;
    enet_peer_disconnect(peer->enet, reason);
}

bool udp_peer_send_reliable(UdpPeer *peer, const void *data, size_t size)
{
    ENetPacket *packet = enet_packet_create(data, size, ENET_PACKET_FLAG_RELIABLE);
    if (!packet) {
        return false;
    }
    peer->queued_reliable_bytes += size;
    packet->userData = peer;
    packet->freeCallback = count_off_packet;
    if (enet_peer_send(peer->enet, 0, packet) != 0) {
        enet_packet_destroy(packet);
        return false;
    }
    return true;
}

Addressee udp_peer_addressee(const UdpPeer *peer)
{
    const ENetPeer *enet = peer->enet;
    return (Addressee){enet->incomingPeerID, enet->connectID, address_from_enet(enet->address),
                       peer->dialled_ip, enet->mtu + ENET_CHECKSUM_BYTES};
}

bool udp_peer_send_unreliable(UdpPeer *peer, SendQueue *queue, const void *data, size_t size)
{
    const ENetPeer *enet = peer->enet;
    if (enet->state != ENET_PEER_STATE_CONNECTED) {
        return false;
    }
    const Addressee addressee = udp_peer_addressee(peer);
    const FastHeader header = {enet->outgoingPeerID, peer->unreliable_sent++, enet->connectID};
    send_queue_add_packet(queue, &addressee, header, data, size);
    return true;
}

/* Nothing vouches for a number. One that is damaged or forged may put the window minutes ahead,
 * while pings keep the connection open, so a window that all packets trail starts again. */
static bool take_number(UdpPeer *peer, uint16_t low_bits)
{
    ReplayWindow *seen = &peer->unreliable_seen;
    const uint64_t number = replay_window_expand(seen, low_bits);
    const bool is_late = number + REPLAY_WINDOW_PACKETS < seen->next;
    peer->late_in_a_row = is_late ? peer->late_in_a_row + 1 : 0;
    if (peer->late_in_a_row == LATE_PACKETS_IN_A_ROW_MAX) {
        peer->late_in_a_row = 0;
        *seen = (ReplayWindow){0};
    }
    return replay_window_take(seen, number);
}

bool udp_peer_takes(UdpPeer *peer, Address from, FastHeader header, uint64_t now_ns)
{
    if (!peer->open || peer->enet->state != ENET_PEER_STATE_CONNECTED ||
        peer->enet->connectID != header.connection ||
        !address_equal(address_from_enet(peer->enet->address), from) ||
        !take_number(peer, header.number)) {
        return false;
    }
    peer->heard_ns = now_ns;
    return true;
}

bool udp_peer_maintain(UdpPeer *peer, const Transport *transport)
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

PeerInfo udp_peer_info(const UdpPeer *peer)
{
    if (!peer->open) {
        return (PeerInfo){0};
    }
    /* The client chooses the MTU. */
    int fitting_bytes = (int)peer->enet->mtu - FAST_HEADER_BYTES;
    bool measured = peer->enet->lastReceiveTime != 0;
    return (PeerInfo){
        .route = "enet",
        .address = address_from_enet(peer->enet->address),
        .round_trip_ms = measured ? (int)peer->enet->roundTripTime : 0,
        .unreliable_bytes_max = (size_t)min_int(fitting_bytes, TRANSPORT_UNRELIABLE_BYTES_MAX),
        .queued_reliable_bytes = peer->queued_reliable_bytes,
    };
}
