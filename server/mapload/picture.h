/* A map from above, with its routes and cones, as SVG. */
#pragma once

#include "shared/cli/file.h"
#include "shared/game/map/map.h"
#include "shared/game/tuning.h"

FileData picture_draw(const Map *map, const Tuning *tuning);
