#include "shared/sim/core/map_spawner.h"

#include "shared/sim/core/bodies.h"
#include "shared/sim/core/projectile.h"
#include "shared/sim/core/squad.h"

/* A replacement waits while a player is this near to its place. */
#define CLEARANCE_M 3.0F

void map_spawner_free_projectiles(World *world)
{
    FOR_EACH_WITH (TRAIT_FLIES, entity, world) {
        if (!kind_has(entity->kind, TRAIT_BULLET)) {
            projectile_depenetrate(world, entity);
        }
    }
}

void map_spawner_make_way(World *world)
{
    FOR_EACH_WITH (TRAIT_WALKS, entity, world) {
        bodies_depenetrate(world, entity);
    }
    map_spawner_free_projectiles(world);
}

static Entity *place(World *world, int origin)
{
    const MapObject *object = &world->map->objects[origin];
    Spawn spawn = {object->role == MAP_SQUAD ? SQUAD_KIND : object->kind, object->position,
                   object->keys};
    spawn_keys_put(&spawn.keys, SPAWN_FACING, object->facing_deg);
    spawn_keys_put(&spawn.keys, SPAWN_WIDTH, object->size.x);
    spawn_keys_put(&spawn.keys, SPAWN_HEIGHT, object->size.y);
    Entity *entity = entity_spawn(world, &spawn);
    if (entity == NULL) {
        return NULL;
    }
    entity->origin = origin;
    if (map_object_is_box_obstacle(object) && !kind_has(entity->kind, TRAIT_CHANGES)) {
        /* The terrain has had this one from the start. */
        world->entities.traits[entity_id_slot(entity->id)] &= ~(uint32_t)TRAIT_SENT;
    } else if (kind_is_obstacle(entity->kind)) {
        entity_add_to_terrain(world, entity);
    } else if (kind_is_creature(entity->kind)) {
        creature_assign_route(world, entity);
    }
    return entity;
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
        creature_skip_ahead(world, entity, phase);
        bodies_reset_history(world, entity);
        if (object->role == MAP_SQUAD) {
            leader = leader != NULL ? leader : entity;
            squad_enlist(entity, leader, member);
        }
    }
}

static void place_between(World *world, int fewest_players, int most_players)
{
    for (int origin = 0; origin < world->map->object_count; origin++) {
        const MapObject *object = &world->map->objects[origin];
        const bool is_left_out =
            world->mode_rules->has_no_creatures && map_object_creatures(object) > 0;
        if (map_object_entities(object) > 0 && !is_left_out &&
            object->min_players >= fewest_players && object->min_players <= most_players) {
            place_for_round(world, origin);
        }
    }
    map_spawner_make_way(world);
}

void map_spawner_start_round(World *world)
{
    FOR_EACH_ENTITY (entity, world) {
        if (!(entity->marks & MARK_BY_HAND)) {
            entity_remove(world, entity);
        }
    }
    world->replacement_count = 0;
    place_between(world, 0, 1);
}

void map_spawner_scale_to(World *world, int player_count)
{
    place_between(world, 2, player_count);
}

void map_spawner_retire(World *world, Entity *entity)
{
    const int origin = entity->origin;
    entity_remove(world, entity);
    if (origin == ORIGIN_NONE) {
        return;
    }
    const float wait_s = world->mode_rules->replace_s > 0 ? world->mode_rules->replace_s
                                                          : world->tuning.creature_replace;
    world->replacements[world->replacement_count++] =
        (Replacement){origin, ticks_from_seconds(wait_s)};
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

void map_spawner_replace_due(World *world)
{
    int kept = 0;
    for (int i = 0; i < world->replacement_count; i++) {
        Replacement replacement = world->replacements[i];
        const MapObject *object = &world->map->objects[replacement.origin];
        replacement.wait_ticks -= replacement.wait_ticks > 0;
        if (replacement.wait_ticks > 0 || is_occupied(world, object->position) ||
            place(world, replacement.origin) == NULL) {
            world->replacements[kept++] = replacement;
        } else if (object->role == MAP_SQUAD) {
            squad_muster(world, replacement.origin);
        } else if (kind_is_obstacle(object->kind)) {
            map_spawner_make_way(world);
        }
    }
    world->replacement_count = kept;
}
