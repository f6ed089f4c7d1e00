/* What the HUD keeps for a player from one run to the next. */
#pragma once

#include "shared/game/challenge.h"

typedef struct {
    int tips_seen;                /* A bit for each tip. */
    int best_ms[CHALLENGE_COUNT]; /* Zero for one that they have never finished. */
} Achievements;
