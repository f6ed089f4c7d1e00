#include "shared/vision/target_grid.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/math/scalar.h"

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
/* Covers that margin at both ends, and rounding at the far end of the grid. */
#define SPAN_MARGIN_M 0.5F

TargetGrid target_grid_create(int capacity)
{
    const int entries = capacity * LISTS_PER_TARGET + OVERREAD;
    return (TargetGrid){.side = SIDE_MIN,
                        .starts = NEW_ARRAY(int, SIDE_MAX *SIDE_MAX + LANES + 1),
                        .xs = NEW_ARRAY(float, entries),
                        .ys = NEW_ARRAY(float, entries),
                        .targets = NEW_ARRAY(int, entries),
                        .lists = NEW_ARRAY(int, entries),
                        .owners = NEW_ARRAY(int, entries)};
}

void target_grid_destroy(TargetGrid *grid)
{
    free(grid->starts);
    free(grid->xs);
    free(grid->ys);
    free(grid->targets);
    free(grid->lists);
    free(grid->owners);
}

static int side_for(int count, int map_side_m)
{
    int side = SIDE_MIN;
    while (side < SIDE_MAX && side * side < CELLS_PER_TARGET * count &&
           side * TARGET_GRID_CELL_M < map_side_m) {
        side *= 2;
    }
    return side;
}

/* Appends the lists that a target at this point is in, and returns the new count. Every target
 * takes `span` rows of whole lanes, and keeps what it needs, so no branch depends on its place. */
static inline int append_lists(const TargetGrid *grid, Vec2 point, int span, int count)
{
    const int wrap = grid->side - 1;
    const IntLanes ends =
        target_grid_cells(lanes_of_pair(&point, &point) +
                          (FloatLanes){-1, -1, 1, 1} * (grid->reach_m + REACH_MARGIN_M));
    const IntLanes columns = (ends[0] + (IntLanes){0, 1, 2, 3}) & wrap;
    const int width = ends[2] - ends[0] + 1;
    for (int y = ends[1]; y < ends[1] + span; y++) {
        const int row = (y & wrap) * grid->side;
        const IntLanes lists[2] = {row + columns, row + ((columns + LANES) & wrap)};
        memcpy(&grid->lists[count], lists, sizeof lists);
        count += width & -(y <= ends[3]);
    }
    grid->lists[count] = grid->side * grid->side;
    return count + 1;
}

void target_grid_build(TargetGrid *grid, const Vec2 *targets, int count, float reach_m,
                       int map_side_m)
{
    grid->side = side_for(count, map_side_m);
    grid->reach_m = clampf(reach_m, 0, TARGET_GRID_REACH_MAX_M);
    grid->falls_short = !(reach_m <= grid->reach_m);
    /* A copy, which the compiler can see that no store below changes. */
    const TargetGrid table = *grid;
    const int span = (int)((2 * table.reach_m + SPAN_MARGIN_M) / TARGET_GRID_CELL_M) + 2;
    int entry_count = 0;
    for (int target = 0; target < count; target++) {
        const int first = entry_count;
        entry_count = append_lists(&table, targets[target], span, first);
        for (int i = 0; i <= span * span; i += LANES) {
            memcpy(&table.owners[first + i], &(IntLanes){target, target, target, target},
                   sizeof(IntLanes));
        }
    }
    const int list_count = table.side * table.side + LANES;
    memset(table.starts, 0, (size_t)list_count * sizeof *table.starts);
    for (int i = 0; i < entry_count; i++) {
        table.starts[table.lists[i]]++;
    }
    lanes_add_up(table.starts, list_count);
    /* Each list fills from its end, which leaves its start behind. */
    for (int i = entry_count - 1; i >= 0; i--) {
        const int entry = --table.starts[table.lists[i]];
        const int target = table.owners[i];
        table.xs[entry] = targets[target].x;
        table.ys[entry] = targets[target].y;
        table.targets[entry] = target;
    }
}
