#include "protocol/transport/udp_peer.h"

#include "protocol/transport/enet_internals.h"
#include "shared/math/scalar.h"

enum {
    ENET_HEADER_BYTES_MAX = 32,
    /* ENet's own time-out counts only acknowledgements, which a lossy link can starve while plenty
     * else arrives. It is left to catch a peer that talks but never listens. */
    UNACKNOWLEDGED_TIMEOUT_MS = 30000,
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
    if (peer->enet->state == ENET_PEER_STATE_CONNECTED) {
        /* With any deceleration, a rising round trip makes the sender discard snapshots. */
        enet_peer_throttle_configure(peer->enet, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    }
}

void udp_peer_close(UdpPeer *peer, uint32_t reason, uint64_t now_ns)
{
    peer->open = false;
    peer->heard_ns = now_ns;
    enet_peer_disconnect(peer->enet, reason);
}

bool udp_peer_send(UdpPeer *peer, Channel channel, const void *data, size_t size)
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
    int patience_ms = peer->open ? TRANSPORT_TIMEOUT_MS : HANDSHAKE_TIMEOUT_MS;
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
    /* The client chooses the MTU, and one byte past it would make a packet reliable. */
    int fitting_bytes = (int)peer->enet->mtu - ENET_HEADER_BYTES_MAX;
    bool measured = peer->enet->lastReceiveTime != 0;
    return (PeerInfo){
        .address = address_from_enet(peer->enet->address),
        .round_trip_ms = measured ? (int)peer->enet->roundTripTime : 0,
        .unreliable_bytes_max = (size_t)min_int(fitting_bytes, TRANSPORT_UNRELIABLE_BYTES_MAX),
        .queued_reliable_bytes = peer->queued_reliable_bytes,
    };
}
