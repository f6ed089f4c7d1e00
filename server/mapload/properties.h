/* The custom properties of a Tiled object. */
#pragma once

#include <jansson.h>

#include "shared/game/map/map.h"
#include "shared/game/map/notes.h"

/* `node` has been through inheritance_resolve. A property that the object does not take, or whose
 * value is wrong, is left out with a warning. */
void properties_apply(MapObject *object, const json_t *node, Notes *warnings);
