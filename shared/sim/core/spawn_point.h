/* Where a player's new body appears. */
#pragma once

#include "shared/sim/core/state.h"

/* The safest of a few of the map's spawns that suit the mode and the team. */
Spawn spawn_point_choose(World *world, Team team);

/* The indices of a map's spawns, for World.spawn_points. Release with free(). */
int *spawn_points_list(const Map *map);
