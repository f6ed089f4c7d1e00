/* The addresses at which players can reach a server. */
#pragma once

#include "protocol/transport/address.h"

enum { JOIN_ADDRESSES_MAX = 16 };

typedef struct {
    Address addresses[JOIN_ADDRESSES_MAX];
    int count;
} JoinAddresses;

/* The likeliest LAN first, and never empty. It holds loopback only if there is nothing better. */
JoinAddresses join_addresses_find(Address bound);
