/* Puts the map's creatures and things into the world, and replaces those that are lost. */
#pragma once

#include "shared/sim/core/state.h"

/* Clears the last round away, apart from what was spawned by hand, and lays the map out anew. */
void map_spawner_start_round(World *world);

/* Adds the creatures that only a crew of this size meets. */
void map_spawner_scale_to(World *world, int player_count);

/* Removes an entity that was killed or destroyed. If the map placed it, another comes later. */
void map_spawner_retire(World *world, Entity *entity);

void map_spawner_replace_due(World *world);

/* Frees any body or ball that a new obstacle has closed over. */
void map_spawner_make_way(World *world);
void map_spawner_free_projectiles(World *world);
