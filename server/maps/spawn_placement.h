/* Spawns for a map that needs them: far apart, on open floor, and out of the creatures' sight. */
#pragma once

#include "shared/game/map/map.h"
#include "shared/game/tuning.h"

/* Adds as many as suit the map's main region, and returns how many. They are put in sight only if
 * the map would otherwise have none. */
int spawns_place(Map *map, const Tuning *tuning);

/* Gives the spawns on one side of their middle to one team, and the rest to the other. `across`
 * points from the first side to the second. */
void spawns_assign_teams(Map *map, Vec2 across);
