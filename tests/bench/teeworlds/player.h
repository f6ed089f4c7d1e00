/* A Teeworlds player who runs, jumps, hooks and fires at random, and counts what comes back. */
#pragma once

#include "shared/math/rng.h"
#include "tests/bench/teeworlds/link.h"

enum { PLAYER_TICK_HZ = 50 };

typedef struct {
    int snapshots;
    int deltas; /* Snapshots against one that we acknowledged. */
    int moves;  /* Deltas that move our own character. */
    int shots;  /* Deltas in which it attacks. */
    int misread;
} PlayerCounts;

typedef struct {
    Link link;
    Rng rng;
    int id;
    int snapshot_tick; /* The newest, or 0 before the first. */
    int input_tick;
    int direction;
    float aim_rad;
    float turn_rad; /* In a tick. */
    bool is_hooking;
    int trigger_changes; /* Odd while it is held. */
    PlayerCounts counts;
} Player;

/* False if the server does not accept the connection. Joining goes on in player_tick. */
bool player_connect(Player *player, const Huffman *code, int port, uint64_t seed);

void player_tick(Player *player);
