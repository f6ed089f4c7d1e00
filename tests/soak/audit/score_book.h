/* Checks that the standings move only as the events say. */
#pragma once

#include "shared/game/world.h"
#include "tests/soak/report/findings.h"

/* All zero is a fresh one. */
typedef struct {
    Round round;
    Standing standings[SEATS_MAX];
} ScoreBook;

/* Call after every step. */
void score_book_check(ScoreBook *book, const World *world, Findings *findings);
