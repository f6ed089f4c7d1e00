/* For each cell of the ground, the targets within some reach of it, in order. A cone whose bounding
 * circle is centred in that cell reads one block of four, and searches nothing. The cells cover the
 * targets, and their number follows that of the targets, so the cost does not follow the map. */
#pragma once

#include "shared/physics/simd_lanes.h"

enum { TARGET_GRID_SPARE_BLOCKS = 257 };

#define TARGET_GRID_REACH_MAX_M 16.0F

/* An unused slot is infinitely far away. If the list goes on, the last slot's x is a NaN. */
typedef struct {
    float xs[LANES], ys[LANES];
} TargetBlock;

typedef struct {
    Vec2 origin;
    float cells_per_m;
    int columns, rows; /* A point beyond them belongs to the nearest cell. */
    float reach_m;
    bool lists_all; /* Past the limit of the reach, the block after the last cell's lists them all.
                     */
    TargetBlock *blocks; /* Block c starts the list of cell c. */
    int *targets;        /* By slot. Where the list goes on, minus the next block. */
    int block_count;
    int spare_block; /* The first of those whose `targets` a reader may use as it likes. */
    int *tails; /* For building: each list's last block times 8, plus the slots that it uses. */
} TargetGrid;

TargetGrid target_grid_create(int capacity);
void target_grid_destroy(TargetGrid *grid);

/* Never allocates. */
void target_grid_build(TargetGrid *grid, const Vec2 *targets, int count, float reach_m);
