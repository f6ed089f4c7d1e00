#include "shared/bot/heist.h"

#include <stddef.h>

#include "shared/bot/escort.h"

/* Further than this, the teammate would be back by themselves almost as soon. */
static const float RESCUE_M = 20;
static const float AT_SIDE_M = 0.9f;
static const float RECONSIDER_S = 1;
/* In choosing a treasure, what each nearer teammate adds to its distance, and what having chosen
 * it already takes off. */
static const float RIVALRY_M = 14;
static const float LOYALTY_M = 16;

/* How many standing teammates with none of these flags are nearer to the place than the bot. */
static int count_nearer(const Mind *mind, Vec2 place, unsigned busy_flags)
{
    float own_squared = vec2_distance_squared(mind->position, place);
    int count = 0;
    for (int i = 0; i < mind->view->sighting_count; i++) {
        const Sighting *other = &mind->view->sightings[i];
        count += mind_is_teammate(mind, other) && !(other->flags & (busy_flags | ENTITY_DOWNED)) &&
                 vec2_distance_squared(other->position, place) < own_squared;
    }
    return count;
}

static bool is_downed_teammate(const Mind *mind, const Sighting *sighting)
{
    return sighting->flags & ENTITY_DOWNED && mind_is_teammate(mind, sighting);
}

static const Sighting *find_patient(const Mind *mind)
{
    const Sighting *patient = mind_nearest(mind, is_downed_teammate);
    if (patient == NULL || mind_distance_to(mind, patient->position) > RESCUE_M) {
        return NULL;
    }
    return count_nearer(mind, patient->position, 0) == 0 ? patient : NULL;
}

static Task deliver(const Mind *mind)
{
    const Map *map = mind->view->map;
    Task task = {.idle = true};
    for (int i = 0; i < map->object_count; i++) {
        Vec2 place = map->objects[i].position;
        if (map->objects[i].role == MAP_EXIT &&
            (task.idle || mind_distance_to(mind, place) < mind_distance_to(mind, task.goal))) {
            task = (Task){.goal = place};
        }
    }
    return task;
}

static EntityId choose_treasure(const Mind *mind)
{
    EntityId best = ENTITY_NONE;
    float best_cost = INFINITY;
    for (int i = 0; i < mind->view->sighting_count; i++) {
        const Sighting *treasure = &mind->view->sightings[i];
        if (treasure->kind != KIND_TREASURE) {
            continue;
        }
        float cost = mind_distance_to(mind, treasure->position) +
                     RIVALRY_M * (float)count_nearer(mind, treasure->position, ENTITY_CARRYING) -
                     (treasure->id == mind->memory.treasure ? LOYALTY_M : 0);
        if (cost < best_cost) {
            best = treasure->id;
            best_cost = cost;
        }
    }
    return best;
}

static Task fetch(Mind *mind)
{
    Memory *memory = &mind->memory;
    if (mind_is_due(mind, memory->reconsider_tick)) {
        memory->treasure = choose_treasure(mind);
        memory->reconsider_tick = mind_tick_after(mind, RECONSIDER_S);
    }
    const Sighting *treasure = view_find(mind->view, memory->treasure);
    return treasure != NULL ? (Task){.goal = treasure->position} : (Task){.idle = true};
}

Task heist_task(Mind *mind)
{
    const Sighting *patient = find_patient(mind);
    if (patient != NULL) {
        return (Task){mind_distance_to(mind, patient->position) < AT_SIDE_M, patient->position};
    }
    if (mind_is_carrying(mind)) {
        mind->memory.reconsider_tick = 0;
        return deliver(mind);
    }
    const Sighting *leader = escort_leader(mind);
    return leader != NULL ? escort_task(mind, leader) : fetch(mind);
}
