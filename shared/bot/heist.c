#include "shared/bot/heist.h"

#include <stddef.h>

#include "shared/bot/escort.h"

/* Further than this, the teammate would be back by themselves almost as soon. */
static const float RESCUE_M = 20;
static const float AT_SIDE_M = 0.9F;
static const float RECONSIDER_S = 1;
/* In choosing a treasure, what each nearer teammate adds to its distance, and what having chosen
 * it already takes off. */
static const float RIVALRY_M = 14;
static const float LOYALTY_M = 16;

/* How many standing teammates with none of these flags are nearer to the place than the bot. */
static int count_nearer(const Pilot *pilot, Vec2 place, unsigned busy_flags)
{
    float own_squared = vec2_distance_squared(pilot->position, place);
    int count = 0;
    for (int i = 0; i < pilot->view->entity_count; i++) {
        const EntityView *other = &pilot->view->entities[i];
        count += pilot_is_teammate(pilot, other) &&
                 !(other->flags & (busy_flags | ENTITY_DOWNED)) &&
                 vec2_distance_squared(other->position, place) < own_squared;
    }
    return count;
}

static bool is_downed_teammate(const Pilot *pilot, const EntityView *sighting)
{
    return sighting->flags & ENTITY_DOWNED && pilot_is_teammate(pilot, sighting);
}

static const EntityView *find_patient(const Pilot *pilot)
{
    const EntityView *patient = pilot_nearest(pilot, is_downed_teammate);
    if (patient == NULL || pilot_distance_to(pilot, patient->position) > RESCUE_M) {
        return NULL;
    }
    return count_nearer(pilot, patient->position, 0) == 0 ? patient : NULL;
}

static Task deliver(const Pilot *pilot)
{
    const Map *map = pilot->view->map;
    Task task = {.idle = true};
    for (int i = 0; i < map->object_count; i++) {
        Vec2 place = map->objects[i].position;
        if (map->objects[i].role == MAP_EXIT &&
            (task.idle || pilot_distance_to(pilot, place) < pilot_distance_to(pilot, task.goal))) {
            task = (Task){.goal = place};
        }
    }
    return task;
}

static EntityId choose_treasure(const Pilot *pilot)
{
    EntityId best = ENTITY_NONE;
    float best_cost = INFINITY;
    for (int i = 0; i < pilot->view->entity_count; i++) {
        const EntityView *treasure = &pilot->view->entities[i];
        if (treasure->kind != KIND_TREASURE) {
            continue;
        }
        float cost = pilot_distance_to(pilot, treasure->position) +
                     RIVALRY_M * (float)count_nearer(pilot, treasure->position, ENTITY_CARRYING) -
                     (treasure->id == pilot->memory.treasure ? LOYALTY_M : 0);
        if (cost < best_cost) {
            best = treasure->id;
            best_cost = cost;
        }
    }
    return best;
}

static Task fetch(Pilot *pilot)
{
    Memory *memory = &pilot->memory;
    if (pilot_is_due(pilot, memory->reconsider_tick)) {
        memory->treasure = choose_treasure(pilot);
        memory->reconsider_tick = pilot_tick_after(pilot, RECONSIDER_S);
    }
    const EntityView *treasure = view_find(pilot->view, memory->treasure);
    return treasure != NULL ? (Task){.goal = treasure->position} : (Task){.idle = true};
}

Task heist_treasure_task(Pilot *pilot)
{
    if (pilot_is_carrying(pilot)) {
        pilot->memory.reconsider_tick = 0;
        return deliver(pilot);
    }
    const EntityView *leader = escort_leader(pilot);
    return leader != NULL ? escort_task(pilot, leader) : fetch(pilot);
}

Task heist_task(Pilot *pilot)
{
    const EntityView *patient = find_patient(pilot);
    if (patient == NULL) {
        return heist_treasure_task(pilot);
    }
    return (Task){pilot_distance_to(pilot, patient->position) < AT_SIDE_M, patient->position};
}
