#include "shared/sim/core/furnish.h"

#include "shared/sim/core/bodies.h"
#include "shared/sim/creatures/patrol.h"
#include "shared/sim/creatures/squad.h"
#include "shared/sim/objects/obstacles.h"

/* A replacement waits while a player is this near to its place. */
#define CLEARANCE_M 3.0F

static Entity *place(World *world, int origin)
{
    const MapObject *object = &world->map->objects[origin];
    Spawn spawn = {object->role == MAP_SQUAD ? KIND_GUARD : object->kind, object->position,
                   object->keys};
    spawn_keys_put(&spawn.keys, SPAWN_FACING, object->facing_deg);
    spawn_keys_put(&spawn.keys, SPAWN_WIDTH, object->size.x);
    spawn_keys_put(&spawn.keys, SPAWN_HEIGHT, object->size.y);
    Entity *entity = entity_spawn(world, &spawn);
    if (entity == NULL) {
        return NULL;
    }
    entity->origin = origin;
    if (entity->kind == KIND_CRATE) {
        /* The terrain has had this one from the start. */
        world->entities.traits[entity_id_slot(entity->id)] &= (uint16_t)~TRAIT_SENT;
    } else if (entity->kind == KIND_BARREL) {
        obstacle_raise(world, entity);
    } else if (kind_is_creature(entity->kind)) {
        patrol_assign(world, entity);
    }
    return entity;
}

/* A new squad forms up as it is placed: squad_muster would search the world for each. */
static void enlist(Entity *guard, const Entity *leader, int member)
{
    guard->flags |= ENTITY_IN_SQUAD | (guard == leader ? ENTITY_LEADER : 0);
    guard->mind.leader = leader->id;
    guard->mind.rank = max_int(member - 1, 0);
}

static void place_for_round(World *world, int origin)
{
    const MapObject *object = &world->map->objects[origin];
    const float phase = rng_range(&world->rng, 0, 1);
    const Entity *leader = NULL;
    for (int member = 0; member < map_object_entities(object); member++) {
        Entity *entity = place(world, origin);
        if (entity == NULL || !kind_is_creature(entity->kind)) {
            return;
        }
        patrol_skip_ahead(world, entity, phase);
        bodies_begin_trail(world, entity);
        if (object->role == MAP_SQUAD) {
            leader = leader != NULL ? leader : entity;
            enlist(entity, leader, member);
        }
    }
}

static void place_between(World *world, int fewest_players, int most_players)
{
    for (int origin = 0; origin < world->map->object_count; origin++) {
        const MapObject *object = &world->map->objects[origin];
        if (map_object_entities(object) > 0 && object->min_players >= fewest_players &&
            object->min_players <= most_players) {
            place_for_round(world, origin);
        }
    }
    bodies_unbury(world);
}

void furnish_round(World *world)
{
    FOR_EACH_ENTITY (entity, world) {
        if (!(entity->marks & MARK_BY_HAND)) {
            entity_remove(world, entity);
        }
    }
    world->vacancy_count = 0;
    world->treasures_out = 0;
    place_between(world, 0, 1);
}

void furnish_for_crew(World *world, int player_count)
{
    place_between(world, 2, player_count);
}

void furnish_retire(World *world, Entity *entity)
{
    const int origin = entity->origin;
    entity_remove(world, entity);
    if (origin == ORIGIN_NONE) {
        return;
    }
    const float wait_s = world->mode_rules->replace_s > 0 ? world->mode_rules->replace_s
                                                          : world->tuning.creature_replace;
    world->vacancies[world->vacancy_count++] = (Vacancy){origin, ticks_from_seconds(wait_s)};
    if (world->map->objects[origin].role == MAP_SQUAD) {
        squad_muster(world, origin);
    }
}

static bool is_occupied(const World *world, Vec2 place)
{
    Nearby nearby;
    bodies_near(world, place, CLEARANCE_M, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        if (nearby.bodies[i]->kind == KIND_PLAYER) {
            return true;
        }
    }
    return false;
}

void furnish_replace_due(World *world)
{
    int kept = 0;
    for (int i = 0; i < world->vacancy_count; i++) {
        Vacancy vacancy = world->vacancies[i];
        const MapObject *object = &world->map->objects[vacancy.origin];
        vacancy.wait_ticks -= vacancy.wait_ticks > 0;
        if (vacancy.wait_ticks > 0 || is_occupied(world, object->position) ||
            place(world, vacancy.origin) == NULL) {
            world->vacancies[kept++] = vacancy;
        } else if (object->role == MAP_SQUAD) {
            squad_muster(world, vacancy.origin);
        } else if (object->kind == KIND_BARREL) {
            bodies_unbury(world);
        }
    }
    world->vacancy_count = kept;
}
