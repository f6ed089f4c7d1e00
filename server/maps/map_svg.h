/* A map from above, with its routes, cones, problems and heat, as SVG. */
#pragma once

#include <jansson.h>

#include "server/maps/heat.h"
#include "shared/game/map/map.h"
#include "shared/game/tuning.h"
#include "shared/platform/file.h"

/* `warnings` is a list of text. Each is marked, with its number, at every place that it names. */
FileData map_svg_draw(const Map *map, const Tuning *tuning, const json_t *warnings,
                      const Heat *heat);
