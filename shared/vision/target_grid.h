/* For each cell of the ground, the targets that a watcher in that cell might see. A watcher then
 * reads one short run of memory, in the order of the targets, and searches nothing. The cells wrap
 * round a table sized to the number of targets, so the cost follows them and not the map. */
#pragma once

#include "shared/physics/simd_lanes.h"
#include "shared/vision/cone.h"
#include <string.h>

enum { TARGET_GRID_CELL_BITS = 3, TARGET_GRID_CELL_M = 1 << TARGET_GRID_CELL_BITS };

#define TARGET_GRID_EXTENT_M 0x1p20F
#define TARGET_GRID_REACH_MAX_M 16.0F

typedef struct {
    int side; /* Of the table. A power of two. */
    float reach_m;
    bool falls_short; /* Of the reach that was asked for. */
    /* Cell c lists the entries from starts[c] up to starts[c + 1]. One more list, after the last
     * cell's, holds every target. Eight entries can be read from any place in a list. */
    int *starts;
    float *xs, *ys;
    int *targets;
    int *lists, *owners; /* For building: each entry's list and target, before sorting. */
} TargetGrid;

TargetGrid target_grid_create(int capacity);
void target_grid_destroy(TargetGrid *grid);

/* `reach_m` is held to the limit, and `map_side_m` only bounds the table. Never allocates. */
void target_grid_build(TargetGrid *grid, const Vec2 *targets, int count, float reach_m,
                       int map_side_m);

static inline IntLanes target_grid_cells(FloatLanes coordinates)
{
    return lanes_truncate(lanes_clamp(coordinates, 0, TARGET_GRID_EXTENT_M)) >>
           TARGET_GRID_CELL_BITS;
}

/* For each cone, the index into `starts` of a list that holds every target within its range.
 * `lists` has room for whole lanes. */
KERNEL_INLINE void target_grid_lists(const TargetGrid *grid, const Cone *cones, int count,
                                     int *lists)
{
    const int wrap = grid->side - 1;
    const int side_bits = __builtin_ctz(grid->side);
    for (int i = 0; i < count; i += LANES) {
        const Cone *last = &cones[count - 1];
        const PointLanes eyes =
            count - i >= LANES ? lanes_of_points(&cones[i].eye, &cones[i + 1].eye,
                                                 &cones[i + 2].eye, &cones[i + 3].eye)
                               : lanes_of_points(&cones[i].eye, &cones[i + (count - i > 1)].eye,
                                                 &last->eye, &last->eye);
        const IntLanes cells =
            (target_grid_cells(eyes.y) & wrap) << side_bits | (target_grid_cells(eyes.x) & wrap);
        memcpy(&lists[i], &cells, sizeof cells);
    }
    for (int i = 0; grid->falls_short && i < count; i++) {
        lists[i] = cones[i].range_m > grid->reach_m ? grid->side * grid->side : lists[i];
    }
}
