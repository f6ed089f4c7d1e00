#include "shared/vision/target_grid.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/math/scalar.h"

enum {
    CELLS_PER_TARGET = 5,
    SIDE_MAX = 128, /* Without the border. */
    BORDER = 2,     /* Cells that a target at the side can reach into. */
    TARGETS_PER_PASS = 32,
    TAIL_BITS = 3,
};

/* With cells this wide, a target reaches at most LANES of them each way. */
#define CELL_PER_REACH_MIN 0.7F
/* Points are held within this, where a float still tells millimetres apart. */
#define EXTENT_M 4096.0F
/* Covers the rounding in a cone's bounding circle, and in the test of distance. */
#define REACH_MARGIN_M 0.01F

static const TargetBlock EMPTY = {{INFINITY, INFINITY, INFINITY, INFINITY}, {0}};

TargetGrid target_grid_create(int capacity)
{
    const int lists = (SIDE_MAX + 1 + 2 * BORDER) * (SIDE_MAX + 1 + 2 * BORDER) + 1;
    const int blocks = lists + capacity * (LANES * LANES + 1) / (LANES - 1);
    return (TargetGrid){.blocks = NEW_ARRAY(TargetBlock, blocks),
                        .targets = NEW_ARRAY(int, (blocks + TARGET_GRID_SPARE_BLOCKS) * LANES),
                        .spare_block = blocks,
                        .tails = NEW_ARRAY(int, lists)};
}

void target_grid_destroy(TargetGrid *grid)
{
    free(grid->blocks);
    free(grid->targets);
    free(grid->tails);
}

/* Moves a full block's last entry to a new one, and links the two. Returns the new tail. */
static int extend(TargetGrid *grid, int full)
{
    const int fresh = grid->block_count++;
    grid->blocks[fresh] = EMPTY;
    grid->blocks[fresh].xs[0] = grid->blocks[full].xs[LANES - 1];
    grid->blocks[fresh].ys[0] = grid->blocks[full].ys[LANES - 1];
    grid->targets[fresh * LANES] = grid->targets[full * LANES + LANES - 1];
    grid->blocks[full].xs[LANES - 1] = NAN;
    grid->targets[full * LANES + LANES - 1] = -fresh;
    return (fresh << TAIL_BITS) + 1;
}

KERNEL_INLINE void append(TargetGrid *grid, unsigned list, int target, Vec2 point)
{
    unsigned tail = grid->tails[list];
    if (__builtin_expect((tail & LANES) != 0, 0)) {
        tail = extend(grid, (int)(tail >> TAIL_BITS));
    }
    const size_t block = tail >> TAIL_BITS;
    const size_t slot = tail % LANES;
    grid->blocks[block].xs[slot] = point.x;
    grid->blocks[block].ys[slot] = point.y;
    grid->targets[block * LANES + slot] = target;
    grid->tails[list] = (int)tail + 1;
}

/* How far a coordinate is from each of four cells in a row, squared. All are in cells. */
static inline FloatLanes gaps_squared(float coordinate, int first)
{
    const FloatLanes middles = (float)first + (FloatLanes){0.5F, 1.5F, 2.5F, 3.5F};
    const FloatLanes gaps = lanes_max(lanes_abs(middles - coordinate) - 0.5F, lanes_of(0));
    return gaps * gaps;
}

static inline FloatLanes held(const Vec2 *point)
{
    return lanes_clamp(lanes_of_pair(point, point), -EXTENT_M, EXTENT_M);
}

/* Writes `tag` plus the cell, for each that the point reaches. No branch depends on its place. */
KERNEL_INLINE int list_cells(const TargetGrid *grid, const Vec2 *point, float reach, int tag,
                             int *codes)
{
    const FloatLanes place =
        (held(point) - lanes_of_pair(&grid->origin, &grid->origin)) * grid->cells_per_m;
    const IntLanes first = lanes_truncate(place - reach);
    const FloatLanes room = reach * reach - gaps_squared(place[0], first[0]);
    const FloatLanes gaps = gaps_squared(place[1], first[1]);
    int count = 0;
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i++) {
        count += lanes_list(lanes_bits(room > gaps[i]),
                            tag + (first[1] + i) * grid->columns + first[0], &codes[count]);
    }
    return count;
}

static void add_targets(TargetGrid *grid, const Vec2 *targets, int first, int count, float reach)
{
    int codes[TARGETS_PER_PASS * LANES * LANES + LANES];
    int code_count = 0;
    for (int i = 0; i < count; i++) {
        /* No cone holds such a point, and it would pass for a link. */
        if (!isnan(targets[first + i].x)) {
            code_count += list_cells(grid, &targets[first + i], reach, i << 16, &codes[code_count]);
        }
    }
    for (int i = 0; i < code_count; i++) {
        const int target = first + (codes[i] >> 16);
        append(grid, codes[i] & 0xFFFF, target, targets[target]);
    }
}

static void lay_out_cells(TargetGrid *grid, const Vec2 *targets, int count, float reach_m)
{
    FloatLanes low = lanes_of(count > 0 ? EXTENT_M : 0);
    FloatLanes high = -low;
    for (int i = 0; i < count; i++) {
        low = lanes_min(held(&targets[i]), low);
        high = lanes_max(held(&targets[i]), high);
    }
    const FloatLanes size = high - low;
    const float side = minf(sqrtf((float)(CELLS_PER_TARGET * count + 1)), SIDE_MAX);
    const float cell_m = maxf(maxf(size[0], size[1]) / side, maxf(CELL_PER_REACH_MIN * reach_m, 1));
    grid->origin = vec2(low[0] - BORDER * cell_m, low[1] - BORDER * cell_m);
    grid->cells_per_m = 1 / cell_m;
    grid->columns = (int)(size[0] / cell_m) + 1 + 2 * BORDER;
    grid->rows = (int)(size[1] / cell_m) + 1 + 2 * BORDER;
}

void target_grid_build(TargetGrid *grid, const Vec2 *targets, int count, float reach_m)
{
    const float listed_m = minf(reach_m, TARGET_GRID_REACH_MAX_M) + REACH_MARGIN_M;
    lay_out_cells(grid, targets, count, listed_m);
    const int cells = grid->columns * grid->rows;
    grid->lists_all = reach_m > TARGET_GRID_REACH_MAX_M;
    grid->reach_m = grid->lists_all ? INFINITY : reach_m;
    grid->block_count = cells + 1;
    TargetBlock *blocks = grid->blocks;
    const int *listed = grid->targets;
    int *tails = grid->tails;
    for (int list = 0; list <= cells; list++) {
        memcpy(blocks[list].xs, EMPTY.xs, sizeof EMPTY.xs);
        __builtin_prefetch(&listed[list * LANES], 1);
        tails[list] = list << TAIL_BITS;
    }
    for (int first = 0; first < count; first += TARGETS_PER_PASS) {
        add_targets(grid, targets, first, min_int(count - first, TARGETS_PER_PASS),
                    listed_m * grid->cells_per_m);
    }
    for (int target = 0; grid->lists_all && target < count; target++) {
        if (!isnan(targets[target].x)) {
            append(grid, cells, target, targets[target]);
        }
    }
}
