#include "shared/bot/tasks.h"

#include <stddef.h>

/* Further than this, the teammate would be back by themselves almost as soon. */
static const float RESCUE_M = 20;
static const float AT_SIDE_M = 0.9F;
static const float RECONSIDER_S = 1;
/* In choosing a treasure, what each nearer teammate adds to its distance, and what having chosen
 * it already takes off. */
static const float RIVALRY_M = 14;
static const float LOYALTY_M = 16;

static bool is_downed_teammate(const Agent *agent, const EntityView *entity)
{
    return entity->flags & ENTITY_DOWNED && agent_is_teammate(agent, entity);
}

static const EntityView *find_downed(const Agent *agent)
{
    const EntityView *downed = agent_nearest(agent, is_downed_teammate);
    if (downed == NULL || agent_distance_to(agent, downed->position) > RESCUE_M) {
        return NULL;
    }
    return agent_count_nearer(agent, downed->position, 0) == 0 ? downed : NULL;
}

static Task deliver(const Agent *agent)
{
    const Map *map = agent->view->map;
    Task task = {.idle = true};
    for (int i = 0; i < map->object_count; i++) {
        Vec2 place = map->objects[i].position;
        if (map->objects[i].role == MAP_EXIT &&
            (task.idle || agent_distance_to(agent, place) < agent_distance_to(agent, task.goal))) {
            task = (Task){.goal = place};
        }
    }
    return task;
}

static EntityId choose_treasure(const Agent *agent)
{
    EntityId best = ENTITY_NONE;
    float best_cost = INFINITY;
    for (int i = 0; i < agent->view->entity_count; i++) {
        const EntityView *treasure = &agent->view->entities[i];
        if (!kind_has(treasure->kind, TRAIT_LOOT)) {
            continue;
        }
        float cost =
            agent_distance_to(agent, treasure->position) +
            RIVALRY_M * (float)agent_count_nearer(agent, treasure->position, ENTITY_CARRYING) -
            (treasure->id == agent->memory.treasure ? LOYALTY_M : 0);
        if (cost < best_cost) {
            best = treasure->id;
            best_cost = cost;
        }
    }
    return best;
}

static Task fetch(Agent *agent)
{
    AgentMemory *memory = &agent->memory;
    if (agent_is_due(agent, memory->reconsider_tick)) {
        memory->treasure = choose_treasure(agent);
        memory->reconsider_tick = agent_tick_after(agent, RECONSIDER_S);
    }
    const EntityView *treasure = view_find(agent->view, memory->treasure);
    return treasure != NULL ? (Task){.goal = treasure->position} : (Task){.idle = true};
}

Task task_for_treasure(Agent *agent)
{
    if (agent_is_carrying(agent)) {
        agent->memory.reconsider_tick = 0;
        return deliver(agent);
    }
    return fetch(agent);
}

Task task_choose(Agent *agent)
{
    const EntityView *downed = find_downed(agent);
    if (downed == NULL) {
        return task_for_treasure(agent);
    }
    return (Task){agent_distance_to(agent, downed->position) < AT_SIDE_M, downed->position};
}
