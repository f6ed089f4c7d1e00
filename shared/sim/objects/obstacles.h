/* Crates and barrels: entities that are also part of the terrain, tagged there by their ids. */
#pragma once

#include "shared/game/scenery.h"
#include "shared/sim/core/entity.h"

/* Adds the entity to the world's terrain, exactly as clients will from its snapshot. */
bool obstacle_raise(World *world, const Entity *entity);
