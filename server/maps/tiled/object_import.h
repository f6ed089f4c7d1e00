/* From a Tiled object's class, shape and properties to objects of the map. */
#pragma once

#include "server/maps/tiled/object_shape.h"

typedef struct {
    TiledReader *reader;
    Map *map;
    const Project *project;
    json_t
        *ignored;  /* The places of objects of each unknown class, so that they share a warning. */
    int bush_room; /* How many more round bushes may stand in for those of other shapes. */
} ObjectImport;

/* `object_count` is how many the file holds in all. */
ObjectImport object_import_begin(TiledReader *reader, Map *map, const Project *project,
                                 int object_count);
void object_import_end(ObjectImport *importer);

/* Whatever the game cannot take as it was drawn is a warning. */
void object_import_add(ObjectImport *importer, const TiledObject *object, const ObjectShape *shape);
