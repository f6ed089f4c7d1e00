#include "shared/physics/spatial_grid.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/math/scalar.h"
#include "shared/physics/shape.h"
#include "shared/physics/simd_lanes.h"

/* Hot loops work on a copy of this, which the compiler can see that none of their stores changes.
 */
struct SpatialGrid {
    int capacity;
    float cells_per_m;
    int side;     /* Of the table of buckets. A power of two. */
    int *starts;  /* Bucket b holds the sorted points from starts[b] up to starts[b + 1]. */
    int *buckets; /* Of each point, in the caller's order. */

    /* Sorted by bucket, so that a row of buckets is one run of memory. Whole lanes can be read
     * from any slot. */
    float *xs, *ys;
    int *indices;
};

static int side_for(int point_count)
{
    /* On a narrower table, a bucket's two neighbours would be one and the same. */
    int side = 4;
    while (side * side < point_count) {
        side *= 2;
    }
    return side;
}

SpatialGrid *spatial_grid_create(int capacity, float cell_size_m)
{
    REQUIRE(capacity >= 0 && cell_size_m > 0);
    int side = side_for(capacity);
    SpatialGrid *grid = NEW(SpatialGrid);
    *grid = (SpatialGrid){
        .capacity = capacity,
        .cells_per_m = 1 / cell_size_m,
        .side = side_for(0),
        .starts = NEW_ARRAY(int, side *side + 1),
        .buckets = NEW_ARRAY(int, capacity + 1),
        .xs = NEW_ARRAY(float, capacity + LANES),
        .ys = NEW_ARRAY(float, capacity + LANES),
        .indices = NEW_ARRAY(int, capacity + LANES),
    };
    return grid;
}

void spatial_grid_destroy(SpatialGrid *grid)
{
    if (grid == NULL) {
        return;
    }
    free(grid->starts);
    free(grid->buckets);
    free(grid->xs);
    free(grid->ys);
    free(grid->indices);
    free(grid);
}

static int cell_of(const SpatialGrid *grid, float coordinate)
{
    return floor_to_int(coordinate * grid->cells_per_m);
}

static int wrap(const SpatialGrid *grid, int cell)
{
    return cell & (grid->side - 1);
}

static inline void find_buckets(const SpatialGrid *grid, const Vec2 *points, int *buckets)
{
    const PointLanes four = lanes_of_points(&points[0], &points[1], &points[2], &points[3]);
    const IntLanes columns = lanes_floor(four.x * grid->cells_per_m) & (grid->side - 1);
    const IntLanes rows = lanes_floor(four.y * grid->cells_per_m) & (grid->side - 1);
    const IntLanes found = rows << __builtin_ctz(grid->side) | columns;
    memcpy(buckets, &found, sizeof found);
}

void spatial_grid_build(SpatialGrid *grid, const Vec2 *points, int count)
{
    REQUIRE(count >= 0 && count <= grid->capacity);
    grid->side = side_for(count);
    const SpatialGrid table = *grid;
    int whole = count - count % LANES;
    for (int i = 0; i < whole; i += LANES) {
        find_buckets(&table, &points[i], &table.buckets[i]);
    }
    for (int i = whole; i < count; i++) {
        int row = wrap(&table, cell_of(&table, points[i].y));
        table.buckets[i] = row * table.side + wrap(&table, cell_of(&table, points[i].x));
    }
    int bucket_count = table.side * table.side;
    memset(table.starts, 0, (size_t)bucket_count * sizeof(int));
    for (int i = 0; i < count; i++) {
        table.starts[table.buckets[i]]++;
    }
    lanes_add_up(table.starts, bucket_count);
    /* Each bucket fills from its end, which leaves its start behind. */
    for (int i = count - 1; i >= 0; i--) {
        table.indices[--table.starts[table.buckets[i]]] = i;
    }
    for (int slot = 0; slot < count; slot++) {
        const Vec2 point = points[table.indices[slot]];
        table.xs[slot] = point.x;
        table.ys[slot] = point.y;
    }
}

/* The rows or columns of the table that a query touches, none of them twice. */
typedef struct {
    int first;
    int count;
} Stretch;

static inline Stretch stretch_around(const SpatialGrid *grid, float coordinate, float radius_m)
{
    /* The margin covers the rounding in the test of distance. */
    float reach = radius_m + 0.001F;
    int first = cell_of(grid, coordinate - reach);
    int last = min_int(cell_of(grid, coordinate + reach), first + grid->side - 1);
    return (Stretch){wrap(grid, first), last < first ? 0 : last - first + 1};
}

typedef struct {
    Circle area;
    int count, capacity;
} Query;

/* vec2_within, for the slots from `first`. */
static inline IntLanes near_lanes(const SpatialGrid *grid, Circle area, int first)
{
    const FloatLanes dx = lanes_load(&grid->xs[first]) - area.centre.x;
    const FloatLanes dy = lanes_load(&grid->ys[first]) - area.centre.y;
    return dx * dx + dy * dy <= area.radius * area.radius;
}

/* A bit for each of those that is near and comes before `end`. */
static inline unsigned near_bits(const SpatialGrid *grid, Circle area, int first, int end)
{
    return lanes_bits(near_lanes(grid, area, first)) & lanes_first(end - first);
}

KERNEL_INLINE void collect(const SpatialGrid *grid, int first_bucket, int end_bucket, Query *query,
                           int *slots)
{
    const int end = grid->starts[end_bucket];
    int slot = grid->starts[first_bucket];
    int count = query->count;
    for (; slot < end && count + LANES <= query->capacity; slot += LANES) {
        count += lanes_list(near_bits(grid, query->area, slot, end), slot, &slots[count]);
    }
    for (; slot < end && count < query->capacity; slot++) {
        slots[count] = slot;
        count += (int)near_bits(grid, query->area, slot, slot + 1);
    }
    query->count = count;
}

int spatial_grid_query(const SpatialGrid *grid, Vec2 centre, float radius_m, int *indices,
                       int capacity)
{
    Query query = {{centre, radius_m}, 0, capacity};
    Stretch columns = stretch_around(grid, centre.x, radius_m);
    Stretch rows = stretch_around(grid, centre.y, radius_m);
    const SpatialGrid table = *grid;
    int end_column = columns.first + columns.count;
    for (int i = 0; i < rows.count; i++) {
        int row = wrap(&table, rows.first + i) * table.side;
        collect(&table, row + columns.first, row + min_int(end_column, table.side), &query,
                indices);
        if (end_column > table.side) {
            collect(&table, row, row + end_column - table.side, &query, indices);
        }
    }
    /* So far they are slots. */
    for (int i = 0; i < query.count; i++) {
        indices[i] = table.indices[indices[i]];
    }
    return query.count;
}

typedef struct {
    PointPair *pairs;
    int count, limit;
    float radius_m;
} Pairing;

static inline Circle around_slot(const SpatialGrid *grid, int slot, float radius_m)
{
    return (Circle){{grid->xs[slot], grid->ys[slot]}, radius_m};
}

KERNEL_INLINE void pair_with(const SpatialGrid *grid, int slot, int first_slot, int end_bucket,
                             Pairing *pairing)
{
    const Circle area = around_slot(grid, slot, pairing->radius_m);
    const int end = grid->starts[end_bucket];
    do {
        unsigned near = near_bits(grid, area, first_slot, end);
        for (; near != 0 && pairing->count < pairing->limit; near &= near - 1) {
            const int other = first_slot + __builtin_ctz(near);
            pairing->pairs[pairing->count++] =
                (PointPair){grid->indices[slot], grid->indices[other]};
        }
        first_slot += LANES;
    } while (first_slot < end && pairing->count < pairing->limit);
}

/* Each point looks only at what comes after it: the rest of its bucket, the next bucket, and the
 * three in the next row. Away from the table's sides, those are two runs of memory. */
static void pair_slot(const SpatialGrid *grid, int slot, Pairing *pairing)
{
    const int side = grid->side;
    const int *starts = grid->starts;
    const int bucket = grid->buckets[grid->indices[slot]];
    const int column = wrap(grid, bucket);
    const int row = bucket - column;
    const int next_row = (row + side) & (side * side - 1);
    const int after = min_int(column + 2, side);
    pairing->limit = pairing->count + SPATIAL_PAIRS_PER_POINT;
    pair_with(grid, slot, slot + 1, row + after, pairing);
    pair_with(grid, slot, starts[next_row + max_int(column - 1, 0)], next_row + after, pairing);
    if (column == 0) {
        pair_with(grid, slot, starts[next_row + side - 1], next_row + side, pairing);
    } else if (column == side - 1) {
        pair_with(grid, slot, starts[row], row + 1, pairing);
        pair_with(grid, slot, starts[next_row], next_row + 1, pairing);
    }
}

/* The two runs of pair_slot, for a bucket that is not at a side of the table. */
typedef struct {
    int first[2];
    int length[2];
} Runs;

static inline Runs runs_after(const SpatialGrid *grid, int slot, int bucket)
{
    const int *below = &grid->starts[(bucket + grid->side) & (grid->side * grid->side - 1)];
    return (Runs){{slot + 1, below[-1]},
                  {grid->starts[bucket + 2] - slot - 1, below[2] - below[-1]}};
}

enum { NEEDS_SEARCH = 0xFF };

/* Most runs fit one set of lanes. This gives a bit for each lane of the two that is near, even past
 * a run's end, without a branch on any of them. */
static inline uint8_t los_after(const SpatialGrid *grid, int slot, float radius_m)
{
    const int bucket = grid->buckets[grid->indices[slot]];
    if (wrap(grid, bucket + 1) < 2) {
        return NEEDS_SEARCH;
    }
    const Runs runs = runs_after(grid, slot, bucket);
    const Circle area = around_slot(grid, slot, radius_m);
    const unsigned near = lanes_bits(near_lanes(grid, area, runs.first[0])) |
                          lanes_bits(near_lanes(grid, area, runs.first[1])) << LANES;
    return (uint8_t)(near | -(unsigned)(max_int(runs.length[0], runs.length[1]) > LANES));
}

static inline void pair_glanced(const SpatialGrid *grid, int slot, unsigned near, Pairing *pairing)
{
    const int index = grid->indices[slot];
    const Runs runs = runs_after(grid, slot, grid->buckets[index]);
    near &= lanes_first(runs.length[0]) | lanes_first(runs.length[1]) << LANES;
    for (; near != 0; near &= near - 1) {
        const unsigned bit = __builtin_ctz(near);
        const int other = runs.first[bit / LANES] + (int)(bit % LANES);
        pairing->pairs[pairing->count++] = (PointPair){index, grid->indices[other]};
    }
}

int spatial_grid_pairs(const SpatialGrid *grid, float radius_m, PointPair *pairs)
{
    REQUIRE(radius_m * grid->cells_per_m <= 1);
    const SpatialGrid table = *grid;
    const int count = table.starts[table.side * table.side];
    Pairing pairing = {pairs, 0, 0, radius_m};
    for (int first = 0; first < count; first += 64) {
        uint8_t near[64] = {0};
        for (int i = min_int(count - first, 64) - 1; i >= 0; i--) {
            near[i] = los_after(&table, first + i, radius_m);
        }
        for (uint64_t left = lanes_nonzero_bytes(near); left != 0; left &= left - 1) {
            const int i = __builtin_ctzll(left);
            if (near[i] == NEEDS_SEARCH) {
                pair_slot(&table, first + i, &pairing);
            } else {
                pair_glanced(&table, first + i, near[i], &pairing);
            }
        }
    }
    return pairing.count;
}
