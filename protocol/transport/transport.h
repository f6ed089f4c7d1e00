/* Connections that carry messages, over real sockets (enet/udp_transport.h) or a simulated network
 * (virtual_network.h). Nothing blocks, and time is always the caller's monotonic clock.
 *
 * Each tick: poll until there are no more events, send, then flush. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "protocol/transport/address.h"
#include "shared/base/workers.h"

enum {
    TRANSPORT_PEERS_MAX = 4095,
    TRANSPORT_DATAGRAM_BYTES_MAX = 1200,   /* With every header but UDP's, to pass any tunnel. */
    TRANSPORT_UNRELIABLE_BYTES_MAX = 1164, /* A peer's own limit may be lower: see PeerInfo. */
    TRANSPORT_RELIABLE_BYTES_MAX = 64 * 1024,
    TRANSPORT_SIGNAL_BYTES = 256,
    TRANSPORT_TIMEOUT_MS = 10000, /* A peer from whom nothing comes for this long is lost. */
};

/* From 0 to one less than the transport's `peer_limit`, so it can index an array. It may be given
 * out again after its DISCONNECTED event or transport_disconnect. */
typedef int PeerId;
enum { PEER_NONE = -1 };

/* The reason given for a peer that fell silent or never answered. Callers define the others. */
enum { TRANSPORT_REASON_TIMEOUT = 0 };

/* There is no order between the two. */
typedef enum {
    CHANNEL_RELIABLE,   /* Exactly once, in order. */
    CHANNEL_UNRELIABLE, /* At most once, in any order, and never split or resent. */
    CHANNEL_COUNT
} Channel;

typedef enum {
    TRANSPORT_CONNECTED,
    TRANSPORT_RECEIVED,
    TRANSPORT_DISCONNECTED,
} TransportEventKind;

typedef struct {
    TransportEventKind kind;
    PeerId peer;
    Channel channel;     /* RECEIVED. */
    const uint8_t *data; /* RECEIVED. Valid until the next poll. */
    size_t size;
    uint32_t reason; /* DISCONNECTED. */
    bool unproven; /* DISCONNECTED, before a secure transport had keys: anyone may have said it. */
} TransportEvent;

typedef struct {
    const char *route; /* What its snapshots travel by, for reports. */
    Address address;
    int round_trip_ms;
    size_t unreliable_bytes_max;
    size_t queued_reliable_bytes; /* Not yet acknowledged. Only the caller can bound this. */
} PeerInfo;

/* Totals since creation. Bytes are UDP payload: our messages with the transport's own headers. */
typedef struct {
    uint64_t sent_bytes;
    uint64_t sent_datagrams;
    uint64_t received_bytes;
    uint64_t received_datagrams;
    uint64_t socket_errors;
} TransportCounters;

typedef struct {
    bool listen;     /* Accept connections. A client leaves this false. */
    Address address; /* To bind. Port 0 takes any free one. */
    /* A connection past this evicts one that has not been admitted, or else hears nothing. So allow
     * more than there are seats, and refuse the surplus with a reason. */
    int peer_limit;
    int clients_per_host_limit; /* 0 for none. See transport_allows_clients. */
    bool own_machine_is_exempt; /* From that limit. */
    Workers *workers;           /* Borrowed, to share the system calls of a flush. May be NULL. */
} TransportOptions;

typedef struct Transport Transport;

/* Peers are not told: disconnect them first. Accepts NULL. */
void transport_destroy(Transport *transport);

/* Starts to connect, and keeps trying. CONNECTED follows, or DISCONNECTED after the time-out;
 * to give up sooner, disconnect. PEER_NONE if every slot is taken. */
PeerId transport_connect(Transport *transport, Address address, uint64_t now_ns);

/* Receives, resends and notices time-outs. False when there is no event left for now, which it
 * comes to even under a flood. */
bool transport_poll(Transport *transport, uint64_t now_ns, TransportEvent *event);

/* Queues a copy. False if it is empty or too large for the channel, or the peer is not connected.
 */
bool transport_send(Transport *transport, PeerId peer, Channel channel, const void *data,
                    size_t size);

void transport_flush(Transport *transport, uint64_t now_ns);

/* Tells the peer why, with any reason but TRANSPORT_REASON_TIMEOUT. Messages still on their way
 * may be lost, and no further event comes for this peer. The notice leaves with the next flush, and
 * is resent for as long as the transport is polled. */
void transport_disconnect(Transport *transport, PeerId peer, uint32_t reason);

/* Until this is called for a peer that connected to us, a newcomer from another address may take
 * its slot. Both ends then see a time-out. */
void transport_admit(Transport *transport, PeerId peer);

/* What the transport at one end must tell the transport at the other to set up a better route, as
 * WebRTC's offer and answer. The caller carries it in a sealed message, so that it can be trusted.
 */
typedef struct {
    char text[TRANSPORT_SIGNAL_BYTES];
} Signal;

/* False if there is none to carry. */
bool transport_take_signal(Transport *transport, PeerId peer, Signal *signal);

void transport_give_signal(Transport *transport, PeerId peer, const Signal *signal);

/* Whether it is the machine that this runs on. */
bool transport_is_own_host(const Transport *transport, Host host);

/* Whether so many clients may share the address. The caller counts, and refuses with a reason. */
bool transport_allows_clients(const Transport *transport, Host host, int count);

/* All zero for a slot that is not in use. */
PeerInfo transport_peer(const Transport *transport, PeerId peer);

/* As bound, with the real port. */
Address transport_address(const Transport *transport);

int transport_peer_limit(const Transport *transport);

TransportCounters transport_counters(const Transport *transport);

/* The rest is for implementations. */

#define TRANSPORT_NS_PER_MS UINT64_C(1000000)

/* All of them keep these times, so that a simulation behaves as sockets do. */
enum {
    /* Resends back off no further than this or one round trip. Doubling without end would leave a
     * lossy link waiting many seconds for one message. */
    TRANSPORT_RESEND_INTERVAL_MS = 250,
    /* A connection that is half open or half closed gives up its slot after this long. */
    TRANSPORT_HANDSHAKE_TIMEOUT_MS = 4000,
};

/* transport.c has checked the arguments: peers are in range, and sizes fit their channel. */
typedef struct {
    void (*destroy)(Transport *transport);
    PeerId (*connect)(Transport *transport, Address address);
    bool (*poll)(Transport *transport, TransportEvent *event);
    bool (*send)(Transport *transport, PeerId peer, Channel channel, const void *data, size_t size);
    void (*flush)(Transport *transport);
    void (*disconnect)(Transport *transport, PeerId peer, uint32_t reason);
    void (*admit)(Transport *transport, PeerId peer);
    PeerInfo (*peer)(const Transport *transport, PeerId peer);
    bool (*is_own_host)(const Transport *transport, Host host);
    /* These two may be NULL. */
    bool (*take_signal)(Transport *transport, PeerId peer, Signal *signal);
    void (*give_signal)(Transport *transport, PeerId peer, const Signal *signal);
} TransportBackend;

/* The first member of each implementation's own struct. */
struct Transport {
    const TransportBackend *backend;
    TransportOptions options; /* With the address as bound. */
    TransportCounters counters;
    uint64_t now_ns;
};

static inline bool transport_waited(const Transport *transport, uint64_t since_ns, int wait_ms)
{
    return transport->now_ns >= since_ns + (uint64_t)wait_ms * TRANSPORT_NS_PER_MS;
}
