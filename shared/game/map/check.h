/* The map check: it names what would spoil a round, and mends what it can. */
#pragma once

#include "shared/game/map/map.h"
#include "shared/game/map/notes.h"
#include "shared/game/tuning.h"

/* Each mend is a warning. After an error, the map cannot be played. */
void map_check(Map *map, const Tuning *tuning, Notes *warnings, Notes *errors);

enum { MAP_LABEL_BYTES = 96 };

typedef struct {
    char text[MAP_LABEL_BYTES];
} MapLabel;

/* How messages name an object: `treasure "Crown" at (12.5, 3.5)`, in tiles. */
MapLabel map_label(const MapObject *object);
