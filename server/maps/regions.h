/* Connected regions: a map's floor, divided into the parts that cannot be walked between. */
#pragma once

#include "shared/game/map/map.h"

enum { REGION_NONE = 0 };

typedef struct {
    int width, height;
    int *labels; /* Row after row: a region from 1 to `count`, or REGION_NONE. */
    int *areas;  /* In tiles, by label. */
    int count;
} Regions;

/* Steps from one tile's centre to the next, which is quick but misses gaps that a WalkGrid finds.
 * Crates block the way; barrels, which can be shot, do not. */
Regions regions_create(const Map *map);
void regions_destroy(Regions *regions);

int regions_at(const Regions *regions, int x, int y);

/* The one with the greatest of `counts`, which are by label, and of those the largest. */
int regions_busiest(const Regions *regions, const int *counts);

/* The one with the most spawns, and of those the largest. REGION_NONE if there is no floor. */
int regions_main(const Regions *regions, const Map *map);

/* Where a body of one kind can walk. It steps as path finding does: from a place to stand on one
 * tile, which may be off its centre, to one on any of the eight round it. */
typedef struct {
    Regions regions;
    Vec2 *stands; /* Row after row, for the tiles that are in a region. */
    const Terrain *terrain;
    float radius_m;
    bool slides; /* A player also gets through a gap by sliding round what stands in it. */
} WalkGrid;

/* The terrain must outlive it. */
WalkGrid walk_grid_create(const Terrain *terrain, EntityKind kind);
void walk_grid_destroy(WalkGrid *walk);

/* The region of a body that stands at the point, or as near to it as it fits. */
int walk_grid_region_at(const WalkGrid *walk, Vec2 point);

/* Whether a body of that region can bring its centre within `near_m` of the point, with no wall or
 * crate between. */
bool walk_grid_touches(const WalkGrid *walk, int region, Vec2 point, float near_m);

/* Whether it can stand in the area. */
bool walk_grid_enters(const WalkGrid *walk, int region, const Map *map, const MapObject *area);
