/* From a Tiled object's class, shape and properties to objects of the map. */
#pragma once

#include "server/maps/classes.h"
#include "server/maps/figure.h"

typedef struct {
    Reader *reader;
    Map *map;
    const Project *project;
    Strangers strangers;
    int bush_room; /* How many more round bushes may stand in for those of other shapes. */
} Placement;

/* `object_count` is how many the file holds in all. */
Placement placement_begin(Reader *reader, Map *map, const Project *project, int object_count);
void placement_end(Placement *placement);

/* Whatever the game cannot take as it was drawn is a warning. */
void placement_add(Placement *placement, const TiledObject *object, const Figure *figure);
