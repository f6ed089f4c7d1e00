/* One end of a virtual connection. Private to this folder. */
#pragma once

#include "protocol/transport/backend.h"
#include "protocol/transport/virtual_stream.h"

typedef enum {
    VIRTUAL_PEER_FREE,
    VIRTUAL_PEER_CONNECTING,
    VIRTUAL_PEER_ACCEPTING, /* The caller hears of it only once the other end has answered. */
    VIRTUAL_PEER_CONNECTED,
    VIRTUAL_PEER_LEAVING,
} VirtualPeerState;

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
    uint64_t unreliable_newest;
    uint64_t unreliable_seen; /* Bit n stands for the one numbered `unreliable_newest` - n. */
    VirtualStream stream;
} VirtualPeer;

void virtual_peer_open(VirtualPeer *peer, VirtualPeerState state, Address address,
                       uint64_t connection);
void virtual_peer_leave(VirtualPeer *peer, uint32_t reason);
void virtual_peer_free(VirtualPeer *peer);

/* Whether the caller knows of it. */
bool virtual_peer_is_open(const VirtualPeer *peer);

void virtual_peer_send_unreliable(VirtualPeer *peer, const void *data, size_t size);

/* Puts whatever is due in the outbox. */
void virtual_peer_transmit(VirtualPeer *peer);

/* Each of these is true if it has filled in an event. */
bool virtual_peer_receive(VirtualPeer *peer, const Datagram *datagram, TransportEvent *event);
bool virtual_peer_evict(VirtualPeer *peer, TransportEvent *event);
bool virtual_peer_time_out(VirtualPeer *peer, TransportEvent *event);
