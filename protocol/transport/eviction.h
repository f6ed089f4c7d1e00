/* Which connection gives up its slot when a listening transport has none free. Connections that the
 * caller has not admitted share their slots evenly between addresses, so that one address may use
 * them all, but only until another wants one.  */
#pragma once

#include "protocol/transport/transport.h"

/* A connection that is half open, open but not admitted, or closing. */
typedef struct {
    PeerId peer;
    Host host;
    uint64_t since_ns;
} PendingPeer;

/* The oldest of the address that has most, or PEER_NONE if the newcomer must wait. Reorders
 * `pending`. */
PeerId eviction_choose(PendingPeer *pending, int count, Host newcomer, uint64_t now_ns);

/* The same, but there is always one. It suits TCP, where a newcomer that is turned away does not
 * try again by itself. */
PeerId eviction_force(PendingPeer *pending, int count);
