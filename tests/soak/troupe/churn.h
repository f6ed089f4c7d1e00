/* Makes one bot leave, crash, stall or lose its link now and then, and checks that it recovers. */
#pragma once

#include "tests/soak/troupe/player.h"

typedef enum {
    CHURN_CALM,
    CHURN_TROUBLED,
    CHURN_RECOVERING,
} ChurnPhase;

typedef struct {
    Rng rng;
    ChurnPhase phase;
    ChurnKind kind;
    uint64_t due_ns; /* Of the next phase. While it recovers, the deadline. */
    Token token;
    int seat;
} Churn;

Churn churn_make(uint64_t seed, uint64_t now_ns);

/* Call before each frame, with the newest tick that any bot holds. False if the bot is stalled,
 * and must miss the frame. */
bool churn_update(Churn *churn, Player *player, Tick newest_tick, uint64_t now_ns);
