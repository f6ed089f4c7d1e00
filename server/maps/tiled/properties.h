/* What the custom properties of a Tiled object mean to the game. */
#pragma once

#include "server/maps/tiled/object_shape.h"

typedef struct {
    const TiledObject *object;
    const ObjectShape *shape;
    const Project *project;
} PropertySource;

/* A property that the object does not take, or whose value is wrong, is left out with a warning.
 * One that no class takes is also struck from its list, so a template's is named only once. */
void properties_apply(MapObject *object, PropertySource source, Notes *warnings);

/* The custom properties that the object's class takes, one for each index. NULL past the last. */
const char *properties_key_of(const MapObject *object, int index);
