/* For each cell of the ground, the targets that a watcher in that cell might see. A watcher then
 * reads one short run of memory, in the order of the targets, and searches nothing. The cells wrap
 * round a table sized to the number of targets, so the cost follows them and not the map. */
#pragma once

#include "shared/math/scalar.h"
#include "shared/math/vec2.h"

#define TARGET_GRID_CELL_M 8.0F
#define TARGET_GRID_EXTENT_M 0x1p20F
#define TARGET_GRID_REACH_MAX_M 16.0F

typedef struct {
    int side; /* Of the table. A power of two. */
    float reach_m;
    /* Cell c lists the entries from starts[c] up to starts[c + 1]. One more list, after the last
     * cell's, holds every target. Eight entries can be read from any place in a list. */
    int *starts;
    float *xs, *ys;
    int *targets;
} TargetGrid;

TargetGrid target_grid_create(int capacity);
void target_grid_destroy(TargetGrid *grid);

/* `reach_m` is held to the limit, and `map_side_m` only bounds the table. Never allocates. */
void target_grid_build(TargetGrid *grid, const Vec2 *targets, int count, float reach_m,
                       int map_side_m);

static inline int target_grid_cell(float coordinate)
{
    return (int)(clampf(coordinate, 0, TARGET_GRID_EXTENT_M) * (1 / TARGET_GRID_CELL_M));
}

/* The index into `starts` of a list that holds every target within that range of the eye. */
static inline int target_grid_list(const TargetGrid *grid, Vec2 eye, float range_m)
{
    const int wrap = grid->side - 1;
    const int cell =
        (target_grid_cell(eye.y) & wrap) * grid->side + (target_grid_cell(eye.x) & wrap);
    return range_m <= grid->reach_m ? cell : grid->side * grid->side;
}
