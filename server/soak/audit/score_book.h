/* Checks that the standings move only as the events say. */
#pragma once

#include "server/soak/report/findings.h"
#include "shared/sim/world.h"

/* All zero is a fresh one. */
typedef struct {
    Round round;
    PlayerInfo standings[SEATS_MAX];
} ScoreBook;

/* Call after every step. */
void score_book_check(ScoreBook *book, const World *world, Findings *findings);
