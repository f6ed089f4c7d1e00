/* One ENet peer, with the defaults that do not suit a game put right. Private to this folder. */
#pragma once

#include <enet/enet.h>

#include "protocol/transport/enet/send_queue.h"
#include "protocol/transport/replay_window.h"

enum { ENET_CHECKSUM_BYTES = 4 }; /* Which ENet does not count against its MTU. */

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
    uint16_t unreliable_sent;
    ReplayWindow unreliable_seen;
    int late_in_a_row; /* Unreliable packets from before the window. */
} UdpPeer;

/* Call when connecting starts, and again when it succeeds. */
void udp_peer_open(UdpPeer *peer, uint64_t now_ns);
void udp_peer_close(UdpPeer *peer, uint32_t reason, uint64_t now_ns);

bool udp_peer_send_reliable(UdpPeer *peer, const void *data, size_t size);
bool udp_peer_send_unreliable(UdpPeer *peer, SendQueue *queue, const void *data, size_t size);

/* Whether a packet with that header is from this peer, and has not come before. */
bool udp_peer_takes(UdpPeer *peer, Address from, FastHeader header, uint64_t now_ns);

/* Keeps its timers, once the socket has been read. True if an open peer has just been lost. */
bool udp_peer_maintain(UdpPeer *peer, const Transport *transport);

Addressee udp_peer_addressee(const UdpPeer *peer);
PeerInfo udp_peer_info(const UdpPeer *peer);
