/* Places the creatures of a generated map, never where one would see a spawn that it has by then.
 * Both functions return how many they placed. */
#pragma once

#include "server/maps/generator/floor_plan.h"
#include "shared/game/tuning.h"

/* A mix of at most `most` creatures, with at most one post to a room, the inner rooms first. With
 * `scales_with_players`, some of them appear only when more people play. */
int enemies_place_patrols(FloorPlan *plan, const Tuning *tuning, int most,
                          bool scales_with_players);

/* Up to `count` more, spread evenly on short routes. */
int enemies_place_crowd(FloorPlan *plan, const Tuning *tuning, int count);
