/* The map check: which modes a map plays, what would spoil a round, and repairs where it can. */
#pragma once

#include <stdbool.h>

#include "server/maps/map_diagnostics.h"
#include "shared/base/error.h"
#include "shared/game/map/map.h"
#include "shared/game/mode.h"
#include "shared/game/tuning.h"

/* Each repair is a warning. After an error, the map cannot be played. */
void map_check(Map *map, const Tuning *tuning, Notes *warnings, Notes *errors);

/* If not, the error says what the map lacks. */
bool map_plays_mode(const Map *map, ModeId mode, Error *error);

/* Of the modes that find all that they use on the map, the first that uses the most. */
ModeId map_default_mode(const Map *map);
