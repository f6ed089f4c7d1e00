/* A map's floor, divided into the parts that cannot be walked between. It steps from one tile's
 * centre to the next, which is quick but misses gaps that reach.h finds. Crates block the way;
 * barrels, which can be shot, do not. */
#pragma once

#include "shared/game/map/map.h"

enum { REGION_NONE = 0 };

typedef struct {
    int width, height;
    int *labels; /* Row after row: a region from 1 to `count`, or REGION_NONE. */
    int *areas;  /* In tiles, by label. */
    int count;
} Regions;

Regions regions_create(const Map *map);
void regions_destroy(Regions *regions);

int regions_at(const Regions *regions, int x, int y);

/* The one with the greatest of `counts`, which are by label, and of those the largest. */
int regions_busiest(const Regions *regions, const int *counts);

/* The one with the most spawns, and of those the largest. REGION_NONE if there is no floor. */
int regions_main(const Regions *regions, const Map *map);
