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
/* It sets off at the one distance and stops at the other, so that it does not shuffle. */
static const float FOLLOW_FROM_M = 4.5F;
static const float FOLLOW_TO_M = 2.2F;
static const float FOLLOW_SPREAD_M = 0.6F;
static const float PING_MARKS_M = 2.5F;
static const float TREASURE_BERTH_M = 1.6F;

static bool is_person(const Agent *agent, const EntityView *entity)
{
    const PlayerInfo *player = view_player_info(agent->view, entity->seat);
    return agent_is_teammate(agent, entity) && player != NULL && !player->bot;
}

const EntityView *task_leader(const Agent *agent)
{
    bool follows = agent->companion && agent_plays_for_deliveries(agent);
    return follows ? agent_nearest(agent, is_person) : NULL;
}

/* A ping is for one companion: the nearest whose hands are free. */
static bool is_ping_for_it(const Agent *agent, const EntityView *ping)
{
    if (ping->kind != KIND_PING) {
        return false;
    }
    float own_m = agent_distance_to(agent, ping->position);
    for (int i = 0; i < agent->view->entity_count; i++) {
        const EntityView *other = &agent->view->entities[i];
        if (agent_is_teammate(agent, other) && !is_person(agent, other) &&
            !(other->flags & (ENTITY_CARRYING | ENTITY_DOWNED)) &&
            vec2_distance(other->position, ping->position) < own_m) {
            return false;
        }
    }
    return true;
}

static const EntityView *treasure_marked_by(const View *view, const EntityView *ping)
{
    const EntityView *nearest = NULL;
    float nearest_m = PING_MARKS_M;
    for (int i = 0; i < view->entity_count; i++) {
        float distance = vec2_distance(view->entities[i].position, ping->position);
        if (kind_has(view->entities[i].kind, TRAIT_LOOT) && distance < nearest_m) {
            nearest = &view->entities[i];
            nearest_m = distance;
        }
    }
    return nearest;
}

/* Fetches a pinged treasure, goes to a pinged place, or else stays a few steps behind. */
static Task companion_task(Agent *agent, const EntityView *leader)
{
    AgentMemory *memory = &agent->memory;
    const EntityView *ping = agent_nearest(agent, is_ping_for_it);
    /* An order outlasts its ping. */
    const EntityView *treasure = view_find(agent->view, memory->ordered_treasure);
    if (treasure == NULL && ping != NULL) {
        treasure = treasure_marked_by(agent->view, ping);
    }
    if (treasure != NULL) {
        memory->ordered_treasure = treasure->id;
        return (Task){.goal = treasure->position};
    }
    if (ping != NULL) {
        return (Task){.goal = ping->position};
    }
    float gap_m = agent_distance_to(agent, leader->position) -
                  FOLLOW_SPREAD_M * (float)(agent->view->seat % 4);
    bool cut_off =
        terrain_ray(agent->view->terrain, agent->position, leader->position, RAY_SIGHT).hit;
    memory->following = cut_off || gap_m > (memory->following ? FOLLOW_TO_M : FOLLOW_FROM_M);
    return (Task){!memory->following, leader->position};
}

static bool is_forbidden_treasure(const Agent *agent, const EntityView *entity)
{
    return kind_has(entity->kind, TRAIT_LOOT) && entity->id != agent->memory.ordered_treasure;
}

void task_avoid_treasure(Agent *agent)
{
    if (task_leader(agent) == NULL || agent_is_carrying(agent)) {
        return;
    }
    const EntityView *treasure = agent_nearest(agent, is_forbidden_treasure);
    if (treasure == NULL || agent_distance_to(agent, treasure->position) > TREASURE_BERTH_M) {
        return;
    }
    Vec2 toward = vec2_direction(agent->position, treasure->position);
    Vec2 step = vec2_to_frame(input_move(agent->input), toward);
    if (step.x > 0) {
        input_set_move(&agent->input, vec2_from_frame(vec2(-0.2F, copysignf(1, step.y)), toward));
    }
}

/* How many standing teammates with none of these flags are nearer to the place than the bot. */
static int count_nearer(const Agent *agent, Vec2 place, unsigned busy_flags)
{
    float own_squared = vec2_distance_squared(agent->position, place);
    int count = 0;
    for (int i = 0; i < agent->view->entity_count; i++) {
        const EntityView *other = &agent->view->entities[i];
        count += agent_is_teammate(agent, other) &&
                 !(other->flags & (busy_flags | ENTITY_DOWNED)) &&
                 vec2_distance_squared(other->position, place) < own_squared;
    }
    return count;
}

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
    return count_nearer(agent, downed->position, 0) == 0 ? downed : NULL;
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
        float cost = agent_distance_to(agent, treasure->position) +
                     RIVALRY_M * (float)count_nearer(agent, treasure->position, ENTITY_CARRYING) -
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
    const EntityView *leader = task_leader(agent);
    return leader != NULL ? companion_task(agent, leader) : fetch(agent);
}

Task task_choose(Agent *agent)
{
    const EntityView *downed = find_downed(agent);
    if (downed == NULL) {
        return task_for_treasure(agent);
    }
    return (Task){agent_distance_to(agent, downed->position) < AT_SIDE_M, downed->position};
}
