/* Puts the map's creatures and things into the world, and replaces those that are lost. */
#pragma once

#include "shared/sim/core/world_state.h"

/* Clears the last round away, apart from what was spawned by hand, and lays the map out anew. */
void furnish_round(World *world);

/* Adds the creatures that only a crew of this size meets. */
void furnish_for_crew(World *world, int player_count);

/* Removes an entity that was killed or destroyed. If the map placed it, another comes later. */
void furnish_retire(World *world, Entity *entity);

void furnish_replace_due(World *world);
