/* Crates and barrels: entities that are also part of the terrain, tagged there by their ids. */
#pragma once

#include "shared/sim/core/entity.h"

/* How many a terrain has room for beyond the map's own. */
enum { LOOSE_OBSTACLES_MAX = 1024 };

/* The one rule by which the server and clients both shape them. False if the terrain is full. */
bool obstacle_add(Terrain *terrain, EntityId id, EntityKind kind, Vec2 position, Vec2 size,
                  float facing_deg);

/* Adds the entity to the world's terrain, exactly as clients will from its snapshot. */
bool obstacle_raise(World *world, const Entity *entity);
