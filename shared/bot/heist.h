/* What there is to do in a heist. How to get there is up to the brain. */
#pragma once

#include "shared/bot/pilot.h"

typedef struct {
    bool idle; /* There is nowhere to go just now. */
    Vec2 goal;
} Task;

/* Carry a treasure to the exit, or else fetch one that nobody else is nearer to. A companion
 * fetches only what is pinged, and otherwise follows. */
Task heist_treasure_task(Pilot *pilot);

/* The same, but first revive a teammate who lies near, if nobody else is nearer. */
Task heist_task(Pilot *pilot);
