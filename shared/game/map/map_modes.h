/* Which modes a map can be played in. */
#pragma once

#include <stdbool.h>

#include "shared/base/error.h"
#include "shared/game/map/map.h"
#include "shared/game/mode.h"

/* If not, the error says what the map lacks. */
bool map_plays_mode(const Map *map, ModeId mode, Error *error);

/* `deathmatch` with no treasure or no exit; otherwise `heist`, or `range` if it has stations. */
ModeId map_default_mode(const Map *map);
