/* A calm creature's routine: standing at its post, or walking its route. */
#pragma once

#include "shared/sim/creatures/creature.h"

/* Takes up the route of the map object that it came from, if that has one. */
void patrol_assign(const World *world, Entity *creature);

/* Puts it a share of the way through its routine, from 0 to 1. */
void patrol_skip_ahead(const World *world, Entity *creature, float phase);

void patrol_walk(World *world, Entity *creature, CreatureStats stats);

/* One tick toward where its routine goes on. True once it is there. */
bool patrol_return(World *world, Entity *creature, CreatureStats stats);
