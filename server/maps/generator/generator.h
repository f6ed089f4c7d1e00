/* Maps made from a size and a seed. Equal arguments give equal maps, on every machine. */
#pragma once

#include <stdint.h>

#include "shared/base/error.h"
#include "shared/game/map/map.h"
#include "shared/game/tuning.h"

enum {
    MAP_GENERATED_SIDE_MIN = 16,
    MAP_ENEMIES_TO_SUIT = -1,
    MAP_ENEMIES_MAX = 30000,
};

/* `empty:SIDE`: a bare floor inside a border of walls, with spawns. */
Map *map_generate_empty(int side);

/* `random:SIDE`: furnished rooms for every mode, with exactly `enemies` creatures or
 * MAP_ENEMIES_TO_SUIT. NULL if they cannot all be placed out of sight of the spawns. */
Map *map_generate_random(int side, uint64_t seed, int enemies, const Tuning *tuning, Error *error);
