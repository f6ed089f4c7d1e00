/* Makes one bot leave, crash, stall or lose its link now and then, and checks that it recovers. */
#pragma once

#include "server/soak/troupe/player.h"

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
    uint64_t troubled_ns;
    Tick last_tick; /* That it held when the trouble ended. */
    Token token;
    int seat;
} Churn;

Churn churn_make(uint64_t seed, uint64_t now_ns);

/* Call before each frame, with the time that is left for trouble. False if the bot is stalled, and
 * must miss the frame. */
bool churn_disturb(Churn *churn, Player *player, double time_left_s, uint64_t now_ns);

/* Call after each frame, with the newest tick that any bot holds. */
void churn_watch(Churn *churn, const Player *player, Tick newest_tick, uint64_t now_ns);
