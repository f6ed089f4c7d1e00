/* The map that bots play on behind the menus. The client has no generator and no Tiled reader. */
#pragma once

#include <stdint.h>

#include "shared/game/map/map.h"

/* The seed mirrors and turns it. Free the result with map_destroy. */
Map *demo_map_create(uint64_t seed);
