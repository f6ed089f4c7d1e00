/* What a heist is for: laid on the map's places, taken by a touch, and carried to an exit. */
#pragma once

#include "shared/sim/core/state.h"

/* Lays treasures on free places, chosen by lot, until `count` are out or no place is free.
 * One is laid even so, rather than leave the crew with none. */
void treasures_lay_out(World *world, int count);

/* One more, wherever it came from. */
void treasure_add(World *world, Vec2 place);

/* Takes the treasure from each carrier who is in an exit. Returns how many that was. */
int treasures_deliver(World *world);
