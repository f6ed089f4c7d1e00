/* Which modes a map can be played in. */
#pragma once

#include <stdbool.h>

#include "shared/base/error.h"
#include "shared/game/map/map.h"
#include "shared/game/mode.h"

/* If not, the error says what the map lacks. */
bool map_plays_mode(const Map *map, ModeId mode, Error *error);

/* `range` on a map with stations, `heist` where that can be played, and otherwise `deathmatch`. */
ModeId map_default_mode(const Map *map);
