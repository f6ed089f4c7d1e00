/* A map from above, with its routes and cones, as SVG. */
#pragma once

#include "shared/game/map/map.h"
#include "shared/game/tuning.h"
#include "shared/platform/file.h"

FileData map_svg_draw(const Map *map, const Tuning *tuning);
