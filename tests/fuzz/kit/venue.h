/* A small match on a virtual network, for targets to attack or to take their seeds from. */
#pragma once

#include "protocol/transport/virtual_network.h"
#include "server/match/match.h"

#define TICK_NS (UINT64_C(1000000000) / TICK_HZ)

typedef struct {
    VirtualNetwork *network;
    Transport *transport;
    Match *match;
    uint64_t now_ns;
} Venue;

/* A bare floor, four clients, and rounds so short that one input can see several. */
MatchOptions venue_options(void);

Venue venue_open(const MatchOptions *options);

/* Destroy the clients' transports first. */
void venue_close(Venue *venue);

/* A creature and a thing in flight, so that there is more than players to send. */
void venue_populate(Venue *venue);

Transport *venue_create_client_transport(const Venue *venue);

void venue_tick(Venue *venue);
