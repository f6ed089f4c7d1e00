/* A bot's link to the server, real or simulated, with its faults. */
#pragma once

#include "protocol/transport/enet/fault_proxy.h"
#include "protocol/transport/virtual_network.h"
#include "server/soak/audit.h"
#include "server/soak/scenario.h"

typedef struct {
    Address server;
    VirtualNetwork *network; /* NULL for real sockets, as is the audit. */
    Audit *audit;
    Address web; /* Where browsers connect, always by real sockets. */
} LoadTarget;

typedef struct {
    LoadTarget target;
    Route route;
    Rng rng;
    Faults faults;
    double clock_rate; /* Of the bot's clock. Only a virtual network lets it differ from 1. */
    FaultProxy *relay; /* Only for ENet on real sockets with faults. */
    Transport *transport;
} BotLink;

/* Where the bot connects. */
Address bot_link_peer(const BotLink *link);

/* The run's time, as the bot's own clock shows it. */
uint64_t bot_link_clock_ns(const BotLink *link, uint64_t now_ns);

bool bot_link_can_partition(const BotLink *link);

void bot_link_partition(BotLink *link, bool to_server, bool to_bot);

/* Replaces the transport, as a program that was started again would. */
bool bot_link_reopen(BotLink *link, Error *error);

bool bot_link_open(BotLink *link, LoadTarget target, const Scenario *scenario, Route route,
                   uint64_t seed, Error *error);

void bot_link_close(BotLink *link);
