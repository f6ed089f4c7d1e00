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
static const float KEY_WORTH_M = 10;
/* A way that ends further than this from its goal does not get there. */
static const float ARRIVED_M = 1.3F;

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

static bool is_shut_off(const Agent *agent, EntityId id)
{
    for (int i = 0; i < min_int(agent->memory.shut_off_count, SHUT_OFF_KEPT); i++) {
        if (agent->memory.shut_off[i] == id) {
            return true;
        }
    }
    return false;
}

static bool opens_the_way(const EntityView *thing)
{
    return thing->kind == KIND_KEY || (thing->kind == KIND_SWITCH && !(thing->flags & ENTITY_OFF));
}

static bool is_worth_going_for(const Agent *agent, const EntityView *thing)
{
    const bool is_loot = kind_has(thing->kind, TRAIT_LOOT) ||
                         (thing->kind == KIND_SAFE && !(thing->flags & ENTITY_OPEN));
    /* Two on one switch would undo each other. */
    return (is_loot || (opens_the_way(thing) &&
                        agent_count_nearer(agent, thing->position, ENTITY_CARRYING) == 0)) &&
           !is_shut_off(agent, thing->id);
}

static EntityId choose_treasure(const Agent *agent)
{
    EntityId best = ENTITY_NONE;
    float best_cost = INFINITY;
    for (int i = 0; i < agent->view->entity_count; i++) {
        const EntityView *treasure = &agent->view->entities[i];
        if (!is_worth_going_for(agent, treasure)) {
            continue;
        }
        float cost =
            agent_distance_to(agent, treasure->position) +
            RIVALRY_M * (float)agent_count_nearer(agent, treasure->position, ENTITY_CARRYING) -
            (treasure->id == agent->memory.treasure ? LOYALTY_M : 0) -
            (treasure->kind == KIND_KEY ? KEY_WORTH_M : 0);
        if (cost < best_cost) {
            best = treasure->id;
            best_cost = cost;
        }
    }
    return best;
}

static bool has_no_way_to(const Agent *agent, Vec2 goal)
{
    const AgentRoute *route = &agent->memory.route;
    const Path *path = &route->path;
    return route->result == PATH_UNREACHABLE && vec2_within(route->goal, goal, 0.1F) &&
           !vec2_within(path->count > 0 ? path->points[path->count - 1] : agent->position, goal,
                        ARRIVED_M);
}

static Task fetch(Agent *agent)
{
    AgentMemory *memory = &agent->memory;
    const EntityView *thing = view_find(agent->view, memory->treasure);
    if (thing != NULL && has_no_way_to(agent, thing->position)) {
        memory->shut_off[memory->shut_off_count++ % SHUT_OFF_KEPT] = thing->id;
        memory->route = (AgentRoute){0};
    }
    const bool is_done = thing != NULL && !is_worth_going_for(agent, thing);
    if (is_done || agent_is_due(agent, memory->reconsider_tick)) {
        memory->treasure = choose_treasure(agent);
        memory->reconsider_tick = agent_tick_after(agent, RECONSIDER_S);
        /* With nothing left to try, a way may have opened meanwhile. */
        memory->shut_off_count = memory->treasure != ENTITY_NONE ? memory->shut_off_count : 0;
        thing = view_find(agent->view, memory->treasure);
    }
    if (thing == NULL) {
        return (Task){.idle = true};
    }
    return (Task){false, thing->position, kind_has(thing->kind, TRAIT_USABLE) ? thing : NULL};
}

bool task_work(Agent *agent, Task task)
{
    return task.thing != NULL && agent_use(agent, task.thing, task.thing->kind == KIND_SAFE);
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
    return (Task){agent_distance_to(agent, downed->position) < AT_SIDE_M, downed->position, NULL};
}
