/* What there is to do in a heist. How to get there is up to the brain. */
#pragma once

#include "shared/bot/mind.h"

typedef struct {
    bool idle; /* There is nowhere to go just now. */
    Vec2 goal;
} Task;

/* In order: revive a teammate who lies near, carry a treasure to the exit, or fetch one that
 * nobody else is nearer to. A companion fetches only what is pinged, and otherwise follows. */
Task heist_task(Mind *mind);
