/* From a Tiled object's class and properties to an object of the map. */
#pragma once

#include "server/mapload/figure.h"
#include "shared/game/map/map.h"

/* `object` has been through inheritance_resolve. One of a class that means nothing to the game is
 * passed over, since the map may have been made for another. */
void placement_add(Reader *reader, Map *map, const json_t *object, const Figure *figure);
