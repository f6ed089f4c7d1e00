/* Where to go next when deliveries score. How is up to the brain. */
#pragma once

#include "shared/bot/agent.h"

typedef struct {
    bool idle; /* There is nowhere to go just now. */
    Vec2 goal;
    const EntityView *thing; /* To use there, or NULL. */
} Task;

/* Carry a treasure to the exit, or else go for a key, switch, safe or treasure that nobody else is
 * nearer to. */
Task task_for_treasure(Agent *agent);

/* The same, but first revive a teammate who lies near, if nobody else is nearer. */
Task task_choose(Agent *agent);

/* Works the task's thing, if that is in reach. False if there is still a way to go. */
bool task_work(Agent *agent, Task task);
