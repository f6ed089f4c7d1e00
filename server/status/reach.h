/* The addresses at which players can reach a server. */
#pragma once

#include "protocol/transport/address.h"

enum { REACH_ADDRESSES_MAX = 16 };

typedef struct {
    Address addresses[REACH_ADDRESSES_MAX];
    int count;
} Reach;

/* The likeliest LAN first, and never empty. It holds loopback only if there is nothing better. */
Reach reach_find(Address bound);
