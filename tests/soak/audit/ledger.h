/* Checks that the standings move only as the events say. */
#pragma once

#include "shared/game/world.h"
#include "tests/soak/report/findings.h"

/* All zero is a fresh one. */
typedef struct {
    Round round;
    Standing standings[SEATS_MAX];
} Ledger;

/* Call after every step. */
void ledger_check(Ledger *ledger, const World *world, Findings *findings);
