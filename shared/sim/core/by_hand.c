/* What the console may spawn, and where. */
#include "shared/sim/core/bodies.h"
#include "shared/sim/objects/obstacles.h"

static int count_kind(const World *world, EntityKind kind)
{
    int count = 0;
    FOR_EACH_ENTITY (entity, world) {
        count += entity->kind == kind;
    }
    return count;
}

static bool check_place(const World *world, const Spawn *spawn, Error *error)
{
    const TileGrid *tiles = &world->map->tiles;
    const Vec2 at = spawn->position;
    if (!(at.x >= 0 && at.y >= 0 && at.x < (float)tiles->width && at.y < (float)tiles->height)) {
        return error_set(error, "(%g, %g) is outside the map, which is %d by %d", (double)at.x,
                         (double)at.y, tiles->width, tiles->height);
    }
    const float height_m = (float)spawn_keys_get(&spawn->keys, SPAWN_Z, 0);
    if (kind_has(spawn->kind, TRAIT_WALKS | TRAIT_FLIES) &&
        terrain_depth(world->terrain, (Circle){at, 0.001F}, height_m) > 0) {
        return error_set(error, "(%g, %g) is inside a wall or an obstacle", (double)at.x,
                         (double)at.y);
    }
    return true;
}

static float widest_walker_m(void)
{
    float radius_m = 0;
    for (EntityKind kind = KIND_NONE; kind < KIND_COUNT; kind++) {
        radius_m = maxf(radius_m, kind_has(kind, TRAIT_WALKS) ? kind_radius_m(kind) : 0);
    }
    return radius_m;
}

/* Tries it on the terrain and takes it off again, so that a refusal changes nothing. */
static bool check_obstacle(World *world, const Spawn *spawn, Error *error)
{
    const EntityId trial = UINT32_MAX;
    const Vec2 size = vec2((float)spawn_keys_get(&spawn->keys, SPAWN_WIDTH, 1),
                           (float)spawn_keys_get(&spawn->keys, SPAWN_HEIGHT, 1));
    const float facing_deg = (float)spawn_keys_get(&spawn->keys, SPAWN_FACING, 0);
    if (!obstacle_add(world->terrain, trial, spawn->kind, spawn->position, size, facing_deg)) {
        return error_set(error, "at most %d crates and barrels can be spawned",
                         LOOSE_OBSTACLES_MAX);
    }
    Circle widest_body = {spawn->position, widest_walker_m()};
    const bool leaves_room = terrain_nearest_free(world->terrain, widest_body, &widest_body.centre);
    terrain_remove_obstacle(world->terrain, trial);
    return leaves_room ||
           error_set(error, "that %s would leave no floor to stand on", kind_name(spawn->kind));
}

static bool check(const World *world, const Spawn *spawn, Error *error)
{
    if (!kind_is_placeable(spawn->kind)) {
        return error_set(error, "a %s cannot be spawned", kind_name(spawn->kind));
    }
    if (world->entities.by_hand_count >= SPAWNED_BY_HAND_MAX) {
        return error_set(error, "at most %d entities can be spawned", SPAWNED_BY_HAND_MAX);
    }
    if (spawn->kind == KIND_ATTRACTOR && count_kind(world, KIND_ATTRACTOR) >= ATTRACTORS_MAX) {
        return error_set(error, "there can be at most %d attractors", ATTRACTORS_MAX);
    }
    const char *target = spawn->keys.target;
    if (target[0] != '\0' && entity_find_named(world, target) == NULL) {
        return error_set(error, "there is no entity named '%s' to hunt", target);
    }
    return check_place(world, spawn, error);
}

EntityId world_spawn(World *world, const Spawn *spawn, Error *error)
{
    if (!check(world, spawn, error) ||
        (kind_is_obstacle(spawn->kind) && !check_obstacle(world, spawn, error))) {
        return ENTITY_NONE;
    }
    Entity *entity = entity_spawn(world, spawn);
    if (entity == NULL) {
        error_set(error, "the world is full");
        return ENTITY_NONE;
    }
    if (kind_is_obstacle(entity->kind)) {
        obstacle_raise(world, entity);
        bodies_unbury(world);
    }
    entity->marks |= MARK_BY_HAND;
    world->entities.by_hand_count++;
    return entity->id;
}
