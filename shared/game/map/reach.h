/* Where a body of one kind can walk. It steps as path finding does: from a place to stand on one
 * tile, which may be off its centre, to one on any of the eight round it. */
#pragma once

#include "shared/game/map/regions.h"

typedef struct {
    Regions regions;
    Vec2 *stands; /* Row after row, for the tiles that are in a region. */
    const Terrain *terrain;
    float radius_m;
    bool slides; /* A player also gets through a gap by sliding round what stands in it. */
} Reach;

/* The terrain must outlive it. */
Reach reach_create(const Terrain *terrain, EntityKind kind);
void reach_destroy(Reach *reach);

/* The region of a body that stands at the point, or as near to it as it fits. */
int reach_region_at(const Reach *reach, Vec2 point);

/* Whether a body of that region can bring its centre within `near_m` of the point, with no wall or
 * crate between. */
bool reach_touches(const Reach *reach, int region, Vec2 point, float near_m);

/* Whether it can stand in the area. */
bool reach_enters(const Reach *reach, int region, const Map *map, const MapObject *area);
