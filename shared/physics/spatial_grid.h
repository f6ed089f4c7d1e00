/* Finds the points near a place. Rebuilt whole each tick, by counting sort. The cells wrap round
 * a table sized to the number of points, so the cost follows the points and not the map. */
#pragma once

#include "shared/math/vec2.h"

typedef struct SpatialGrid SpatialGrid;

/* A good cell is about as wide as the usual query's radius. */
SpatialGrid *spatial_grid_create(int capacity, float cell_size_m);
void spatial_grid_destroy(SpatialGrid *grid);

/* Copies the points, at most the capacity. Never allocates. */
void spatial_grid_build(SpatialGrid *grid, const Vec2 *points, int count);

/* Writes the indices of the points no further than `radius_m`, and returns how many it wrote. It
 * stops at `capacity`. The order depends only on the points and the query. */
int spatial_grid_query(const SpatialGrid *grid, Vec2 centre, float radius_m, int *indices,
                       int capacity);

typedef struct {
    int first, second;
} PointPair;

/* More than can stand round one body. It bounds the cost of a heap of them on one spot. */
enum { SPATIAL_PAIRS_PER_POINT = 16 };

/* Writes each pair of points no further apart than `radius_m`, once, and returns how many. The
 * radius is at most a cell, and `pairs` has room for SPATIAL_PAIRS_PER_POINT times the points. */
int spatial_grid_pairs(const SpatialGrid *grid, float radius_m, PointPair *pairs);
