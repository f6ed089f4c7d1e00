/* What an implementation of the transport provides. Private to this folder. */
#pragma once

#include "protocol/transport/transport.h"

#define NS_PER_MS UINT64_C(1000000)

/* Both implementations keep these times, so that a simulation behaves as sockets do. */
enum {
    /* Resends back off no further than this or one round trip. Doubling without end would leave a
     * lossy link waiting many seconds for one message. */
    RESEND_INTERVAL_MS = 250,
    /* A connection that is half open or half closed gives up its slot after this long. */
    HANDSHAKE_TIMEOUT_MS = 4000,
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
    return transport->now_ns >= since_ns + (uint64_t)wait_ms * NS_PER_MS;
}
