#include "shared/game/client_terrain.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/math/hash.h"

static bool is_solid(const EntityView *thing)
{
    return kind_is_obstacle(thing->kind) &&
           !(kind_has(thing->kind, TRAIT_OPENS) && (thing->flags & ENTITY_OPEN));
}

bool obstacle_add(Terrain *terrain, const EntityView *thing)
{
    if (!is_solid(thing)) {
        return true;
    }
    if (!kind_has(thing->kind, TRAIT_BOX)) {
        const Circle circle = {thing->position, kind_radius_m(thing->kind)};
        return terrain_add_barrel(terrain, circle, thing->id);
    }
    const TurnedBox box = turned_box_make(thing->position, thing->size, thing->facing_deg);
    const bool yields = kind_has(thing->kind, TRAIT_OPENS) && !(thing->flags & ENTITY_LOCKED);
    return kind_info(thing->kind)->is_wall ? terrain_add_wall(terrain, box, thing->id, yields)
                                           : terrain_add_crate(terrain, box, thing->id);
}

struct ClientTerrain {
    Terrain *terrain;
    uint64_t fingerprint; /* Of the obstacles in view, which never move. */
};

ClientTerrain *client_terrain_create(const Map *map)
{
    ClientTerrain *ground = NEW(ClientTerrain);
    ground->terrain = map_build_terrain(map, LOOSE_OBSTACLES_MAX);
    ground->fingerprint = HASH_START;
    return ground;
}

void client_terrain_destroy(ClientTerrain *ground)
{
    if (ground != NULL) {
        terrain_destroy(ground->terrain);
        free(ground);
    }
}

static void remove_loose_obstacles(Terrain *terrain)
{
    /* Backwards, because a removal fills its gap with the last obstacle. */
    for (int i = terrain_obstacle_count(terrain) - 1; i >= 0; i--) {
        const uint32_t tag = terrain_obstacle(terrain, i)->tag;
        if (tag != ENTITY_NONE) {
            terrain_remove_obstacle(terrain, tag);
        }
    }
}

void client_terrain_update(ClientTerrain *ground, const EntityView *entities, int count)
{
    uint64_t fingerprint = HASH_START;
    for (int i = 0; i < count; i++) {
        if (is_solid(&entities[i])) {
            fingerprint = hash_u64(
                fingerprint, (uint64_t)(entities[i].flags & ENTITY_LOCKED) << 32 | entities[i].id);
        }
    }
    if (fingerprint == ground->fingerprint) {
        return;
    }
    ground->fingerprint = fingerprint;
    remove_loose_obstacles(ground->terrain);
    for (int i = 0; i < count; i++) {
        const EntityView *seen = &entities[i];
        if (seen->id != ENTITY_NONE) {
            obstacle_add(ground->terrain, seen);
        }
    }
}

void client_terrain_set_door(ClientTerrain *ground, const EntityView *door)
{
    if (door->id != ENTITY_NONE &&
        terrain_has_obstacle(ground->terrain, door->id) != is_solid(door)) {
        terrain_remove_obstacle(ground->terrain, door->id);
        obstacle_add(ground->terrain, door);
        ground->fingerprint = 0;
    }
}

const Terrain *client_terrain_get(const ClientTerrain *ground)
{
    return ground->terrain;
}
