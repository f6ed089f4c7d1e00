#include "shared/vision/target_grid.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

enum {
    /* The longest reach spans six cells, so on a table this wide no target is listed twice. */
    SIDE_MIN = 8,
    SIDE_MAX = 128,
    LISTS_PER_TARGET = 6 * 6 + 1,
    CELLS_PER_TARGET = 4,
    OVERREAD = 8,
};

/* Covers the rounding in the test of distance. */
#define REACH_MARGIN_M 0.001F

TargetGrid target_grid_create(int capacity)
{
    const int entries = capacity * LISTS_PER_TARGET + OVERREAD;
    return (TargetGrid){.side = SIDE_MIN,
                        .starts = NEW_ARRAY(int, SIDE_MAX *SIDE_MAX + 2),
                        .xs = NEW_ARRAY(float, entries),
                        .ys = NEW_ARRAY(float, entries),
                        .targets = NEW_ARRAY(int, entries)};
}

void target_grid_destroy(TargetGrid *grid)
{
    free(grid->starts);
    free(grid->xs);
    free(grid->ys);
    free(grid->targets);
}

static int side_for(int count, int map_side_m)
{
    int side = SIDE_MIN;
    while (side < SIDE_MAX && side * side < CELLS_PER_TARGET * count &&
           (float)side * TARGET_GRID_CELL_M < (float)map_side_m) {
        side *= 2;
    }
    return side;
}

/* Each list fills from its end, which leaves its start behind. */
static inline void enter(TargetGrid *grid, int list, Vec2 point, int target, bool counting)
{
    if (counting) {
        grid->starts[list]++;
        return;
    }
    const int entry = --grid->starts[list];
    grid->xs[entry] = point.x;
    grid->ys[entry] = point.y;
    grid->targets[entry] = target;
}

static inline void enter_all(TargetGrid *grid, const Vec2 *targets, int count, bool counting)
{
    const int side = grid->side;
    const float reach_m = grid->reach_m + REACH_MARGIN_M;
    for (int target = count - 1; target >= 0; target--) {
        const Vec2 point = targets[target];
        const int first_x = target_grid_cell(point.x - reach_m);
        const int last_x = target_grid_cell(point.x + reach_m);
        const int last_y = target_grid_cell(point.y + reach_m);
        for (int y = target_grid_cell(point.y - reach_m); y <= last_y; y++) {
            for (int x = first_x; x <= last_x; x++) {
                enter(grid, (y & (side - 1)) * side + (x & (side - 1)), point, target, counting);
            }
        }
        enter(grid, side * side, point, target, counting);
    }
}

void target_grid_build(TargetGrid *grid, const Vec2 *targets, int count, float reach_m,
                       int map_side_m)
{
    grid->side = side_for(count, map_side_m);
    grid->reach_m = clampf(reach_m, 0, TARGET_GRID_REACH_MAX_M);
    const int list_count = grid->side * grid->side + 1;
    memset(grid->starts, 0, (size_t)(list_count + 1) * sizeof *grid->starts);
    enter_all(grid, targets, count, true);
    for (int list = 0, total = 0; list <= list_count; list++) {
        total += grid->starts[list];
        grid->starts[list] = total;
    }
    enter_all(grid, targets, count, false);
}
