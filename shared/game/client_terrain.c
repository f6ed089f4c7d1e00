#include "shared/game/client_terrain.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/math/hash.h"

bool obstacle_add(Terrain *terrain, EntityId id, EntityKind kind, Vec2 position, Vec2 size,
                  float facing_deg)
{
    if (kind_has(kind, TRAIT_BOX)) {
        return terrain_add_crate(terrain, turned_box_make(position, size, facing_deg), id);
    }
    return terrain_add_barrel(terrain, (Circle){position, kind_radius_m(kind)}, id);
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
        if (kind_is_obstacle(entities[i].kind)) {
            fingerprint = hash_u64(fingerprint, entities[i].id);
        }
    }
    if (fingerprint == ground->fingerprint) {
        return;
    }
    ground->fingerprint = fingerprint;
    remove_loose_obstacles(ground->terrain);
    for (int i = 0; i < count; i++) {
        const EntityView *seen = &entities[i];
        if (kind_is_obstacle(seen->kind) && seen->id != ENTITY_NONE) {
            obstacle_add(ground->terrain, seen->id, seen->kind, seen->position, seen->size,
                         seen->facing_deg);
        }
    }
}

const Terrain *client_terrain_get(const ClientTerrain *ground)
{
    return ground->terrain;
}
