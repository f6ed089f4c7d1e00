/* What the listening and the dialling web transports have in common: connections that each join a
 * WebSocket and a data channel into one WebLink, and the queue of what they receive. */
#pragma once

#include "protocol/transport/faults.h"
#include "protocol/transport/web/data_channel.h"
#include "protocol/transport/web/websocket.h"
#include "protocol/transport/web_link.h"
#include "shared/base/rate_limiter.h"

/* Four times what a client sends. Past it, a WebSocket is closed and datagrams are ignored. */
#define WEB_FRAME_RATE ((Rate){.burst = 640, .interval_ns = SECOND_NS / 320})

typedef struct WebPeers WebPeers;

typedef struct {
    WebPeers *peers;
    WebSocket *websocket; /* NULL while the slot is free. */
    DataChannel *channel; /* NULL before the signals. */
    WebLink link;
    uint64_t serial; /* Tells its queued frames from those of the slot's last user. */
    Address address;
    DatagramPath path;
    uint64_t since_ns;
    bool admitted;
    bool broken;          /* Its end is in the queue. */
    size_t backlog_bytes; /* What the last flush left. */
    bool is_ignored;      /* A stranger that flooded: what it has queued goes unanswered. */
    RateLimiter frames;
    RateLimiter messages; /* Of the data channel, where one datagram may hold dozens. */
    Signal signal;        /* To be taken, unless it is empty. */
} WebPeer;

/* The first member of both transports. */
struct WebPeers {
    Transport base;
    WebPeer *slots;
    int end; /* Above every slot that has ever been used. */
    uint64_t last_serial;
    DelayQueue arrivals;
    void *delivered; /* Holds the data of the last event. */
    void (*send_datagram)(WebPeers *peers, DatagramPath path, const uint8_t *data, size_t size);
    void (*on_close)(WebPeers *peers, WebPeer *peer); /* May be NULL. */
};

void web_peers_init(WebPeers *peers, const TransportBackend *backend, TransportOptions options);

void web_peers_release(WebPeers *peers);

/* NULL if there is none. The caller gives it a WebSocket, with web_peer_receive as its receiver. */
WebPeer *web_peers_take_slot(WebPeers *peers, Address address);

/* The next event from what has been read. */
bool web_peers_next_event(WebPeers *peers, TransportEvent *event);

/* Runs every connection's timers, and queues the end of those that are silent. */
void web_peers_maintain(WebPeers *peers);

WebSocketReceiver web_peer_receive;

void web_peer_report_connected(WebPeer *peer);

/* Queues its end, as a time-out, behind what it has sent. */
void web_peer_break(WebPeer *peer);

void web_peer_open_channel(WebPeer *peer, const char *fingerprint);

/* Frees the slot, with no event. */
void web_peer_close(WebPeer *peer);

static inline PeerId web_peer_id(const WebPeer *peer)
{
    return (PeerId)(peer - peer->peers->slots);
}

/* These serve as they are in a TransportBackend. */
bool web_peers_send(Transport *transport, PeerId id, Channel channel, const void *data,
                    size_t size);
void web_peers_flush(Transport *transport);
void web_peers_disconnect(Transport *transport, PeerId id, uint32_t reason);
void web_peers_admit(Transport *transport, PeerId id);
PeerInfo web_peers_info(const Transport *transport, PeerId id);
bool web_peers_is_own_host(const Transport *transport, Host host);
bool web_peers_take_signal(Transport *transport, PeerId id, Signal *signal);
