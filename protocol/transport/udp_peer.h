/* One ENet peer, with the defaults that do not suit a game put right. Private to this folder. */
#pragma once

#include "protocol/transport/backend.h"
#include "protocol/transport/udp_socket.h"

typedef struct {
    ENetPeer *enet;
    bool open;           /* The caller knows of it, and has not been told that it is gone. */
    bool admitted;       /* It means nothing unless the peer is open. */
    bool evicted;        /* The caller has yet to be told. */
    uint64_t since_ns;   /* When it asked to connect. */
    uint32_t dialled_ip; /* Ours, that it asked. */
    uint32_t connection; /* ENet gives no event for a half-open one; a new id shows it. */
    uint64_t heard_ns;   /* While it is not open: when its handshake or its farewell began. */
    size_t queued_reliable_bytes;
} UdpPeer;

/* Call when connecting starts, and again when it succeeds. */
void udp_peer_open(UdpPeer *peer, uint64_t now_ns);

void udp_peer_close(UdpPeer *peer, uint32_t reason, uint64_t now_ns);

bool udp_peer_send(UdpPeer *peer, Channel channel, const void *data, size_t size);

/* Keeps its timers, once the socket has been read. True if an open peer has just been lost. */
bool udp_peer_maintain(UdpPeer *peer, const Transport *transport);

PeerInfo udp_peer_info(const UdpPeer *peer);
