/* A match of our own with two honest players, and attackers round it. The clock is virtual on
 * either network. Every tick checks that the players notice nothing and that the server's queues
 * stay bounded. */
#pragma once

#include "protocol/session/session.h"
#include "protocol/transport/virtual_network.h"
#include "server/match/match.h"
#include "tests/support/check.h"
#include "tests/support/puppet/puppet.h"

enum {
    SIEGE_PLAYERS = 2,
    SIEGE_CLIENTS_MAX = 8,
    SIEGE_ATTACKERS_MAX = 64,
    SIEGE_QUEUED_BYTES_MAX = 600 * 1024, /* For one connection. */
};

typedef enum {
    SIEGE_VIRTUAL,
    SIEGE_LOOPBACK,
} SiegeNetwork;

typedef struct {
    Transport *transport;
    Session *session;
    int chat_lines;
} SiegePlayer;

typedef struct {
    VirtualNetwork *network; /* NULL on loopback. */
    Transport *transport;
    Match *match;
    uint64_t now_ns;
    bool has_begun; /* The players are in. */
    SiegePlayer players[SIEGE_PLAYERS];
    Puppet attackers[SIEGE_ATTACKERS_MAX];
    bool frozen[SIEGE_ATTACKERS_MAX]; /* Such an attacker reads and sends nothing by itself. */
    size_t most_queued_bytes;
} Siege;

Siege *siege_start(SiegeNetwork network);

/* First checks that the server has forgotten the attackers once they stop, and lets people in. */
void siege_lift(Siege *siege);

/* Starts to connect. An attacker whose last connection has ended may do so again. */
Puppet *siege_attack(Siege *siege, int number, PuppetManners manners);

/* An attacker that has been given a seat and is playing. */
Puppet *siege_infiltrate(Siege *siege, int number);

void siege_run(Siege *siege, int ticks);

/* The transport's slots that are in use. */
int siege_connections(const Siege *siege);
