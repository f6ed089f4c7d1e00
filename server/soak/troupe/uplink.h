/* One bot's way to the server, real or simulated, with its faults. */
#pragma once

#include "protocol/transport/relay.h"
#include "protocol/transport/virtual_network.h"
#include "server/soak/audit/audit.h"
#include "server/soak/plan/plan.h"

typedef struct {
    Address server;
    VirtualNetwork *network; /* NULL for real sockets, as is the audit. */
    Audit *audit;
} Route;

typedef struct {
    Route route;
    Faults faults;
    double clock_rate; /* Of the bot's clock. Only a virtual network lets it differ from 1. */
    Relay *relay;      /* Only on real sockets with faults. Whoever runs the clock must pump it. */
    Transport *transport;
} Uplink;

bool uplink_open(Uplink *uplink, Route route, const Plan *plan, uint64_t seed, Error *error);
void uplink_close(Uplink *uplink);

/* Replaces the transport, as a program that was started again would. */
bool uplink_reopen(Uplink *uplink, Error *error);

/* The run's time, as the bot's own clock shows it. */
uint64_t uplink_clock_ns(const Uplink *uplink, uint64_t now_ns);

/* Where the bot connects. */
Address uplink_target(const Uplink *uplink);

bool uplink_can_partition(const Uplink *uplink);
void uplink_partition(Uplink *uplink, bool to_server, bool to_bot);
