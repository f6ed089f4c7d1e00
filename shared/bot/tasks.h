/* Where to go next when deliveries score, alone or beside a person. How is up to the brain. */
#pragma once

#include "shared/bot/agent.h"

typedef struct {
    bool idle; /* There is nowhere to go just now. */
    Vec2 goal;
} Task;

/* Carry a treasure to the exit, or else fetch one that nobody else is nearer to. A companion
 * fetches only what is pinged, and otherwise follows. */
Task task_for_treasure(Agent *agent);

/* The same, but first revive a teammate who lies near, if nobody else is nearer. */
Task task_choose(Agent *agent);

/* The nearest person on its team. NULL if there is none, or the bot is not a companion. */
const EntityView *task_leader(const Agent *agent);

/* Bends a companion's step round any treasure that it was not sent for. */
void task_avoid_treasure(Agent *agent);
