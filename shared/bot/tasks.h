/* Where to go next when deliveries score. How is up to the brain. */
#pragma once

#include "shared/bot/agent.h"

typedef struct {
    bool idle; /* There is nowhere to go just now. */
    Vec2 goal;
} Task;

/* Carry a treasure to the exit, or else fetch one that nobody else is nearer to. */
Task task_for_treasure(Agent *agent);

/* The same, but first revive a teammate who lies near, if nobody else is nearer. */
Task task_choose(Agent *agent);
