/* Things to hide behind in a generated map. None can cut the floor in two: each has open floor all
 * the way round it, or all the way round but for the one wall that it leans on. */
#pragma once

#include "shared/game/map/plan.h"

/* Screens off a corner of each room that has the space, where a player can wait unseen. */
void cover_build_nooks(Plan *plan);

/* Gives each room a theme, and its pillars, low walls, crates, barrels and bushes. */
void cover_furnish_rooms(Plan *plan);
