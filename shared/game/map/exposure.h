/* The tiles from which a body at one place might be seen, going by the tiles that are wholly wall
 * or crate. It never misses one, so it can rule creatures out before any ray is cast. It costs the
 * tiles that it finds. */
#pragma once

#include "shared/physics/terrain.h"

typedef struct {
    float least, most; /* Of the lines of sight through a tile: see `slope_of`. */
} Slopes;

typedef struct {
    TileGrid tiles; /* Those under crates are walls here. */
    uint8_t *steps; /* By tile: 0 if it is not found, or else 1 more than its steps from sight. */
    int *found;
    int count;
    Box bounds; /* Of those found. */
    Slopes *row;
} Exposure;

Exposure exposure_create(const Terrain *terrain);
void exposure_destroy(Exposure *exposure);

/* Forgets the last place. It finds the tiles within `range_m` along each axis that see any of the
 * points, and those within `stray_m` of them along a line that no wall stops. */
void exposure_measure(Exposure *exposure, const Vec2 *points, int count, float range_m,
                      float stray_m);

/* False only if no eye within `stray_m` of this one can see the place. */
bool exposure_allows(const Exposure *exposure, Vec2 eye, float stray_m);
