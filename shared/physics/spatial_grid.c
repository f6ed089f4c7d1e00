#include "shared/physics/spatial_grid.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/math/scalar.h"

struct SpatialGrid {
    int capacity;
    float cells_per_m;
    int side;     /* Of the table of buckets. A power of two. */
    int *starts;  /* Bucket b holds the sorted points from starts[b] up to starts[b + 1]. */
    int *buckets; /* Of each point, in the caller's order. */

    /* Sorted by bucket, so that a row of buckets is one run of memory. */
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
        .xs = NEW_ARRAY(float, capacity + 1),
        .ys = NEW_ARRAY(float, capacity + 1),
        .indices = NEW_ARRAY(int, capacity + 1),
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

void spatial_grid_build(SpatialGrid *grid, const Vec2 *points, int count)
{
    REQUIRE(count >= 0 && count <= grid->capacity);
    grid->side = side_for(count);
    int bucket_count = grid->side * grid->side;
    memset(grid->starts, 0, (size_t)(bucket_count + 1) * sizeof(int));
    for (int i = 0; i < count; i++) {
        int row = wrap(grid, cell_of(grid, points[i].y));
        grid->buckets[i] = row * grid->side + wrap(grid, cell_of(grid, points[i].x));
        grid->starts[grid->buckets[i]]++;
    }
    for (int bucket = 1; bucket <= bucket_count; bucket++) {
        grid->starts[bucket] += grid->starts[bucket - 1];
    }
    /* Each bucket fills from its end, which leaves its start behind. */
    for (int i = count - 1; i >= 0; i--) {
        int slot = --grid->starts[grid->buckets[i]];
        grid->xs[slot] = points[i].x;
        grid->ys[slot] = points[i].y;
        grid->indices[slot] = i;
    }
}

/* The rows or columns of the table that a query touches, none of them twice. */
typedef struct {
    int first;
    int count;
} Stretch;

static Stretch stretch_around(const SpatialGrid *grid, float coordinate, float radius_m)
{
    /* The margin covers the rounding in the test of distance. */
    float reach = radius_m + 0.001F;
    int first = cell_of(grid, coordinate - reach);
    int last = min_int(cell_of(grid, coordinate + reach), first + grid->side - 1);
    return (Stretch){wrap(grid, first), last < first ? 0 : last - first + 1};
}

typedef struct {
    Vec2 centre;
    float radius_m;
    int count, capacity;
} Query;

static inline void collect(const SpatialGrid *grid, int first_bucket, int end_bucket, Query *query,
                           int *indices)
{
    int end = grid->starts[end_bucket];
    int count = query->count;
    for (int slot = grid->starts[first_bucket]; slot < end && count < query->capacity; slot++) {
        indices[count] = grid->indices[slot];
        count += vec2_within(query->centre, vec2(grid->xs[slot], grid->ys[slot]), query->radius_m);
    }
    query->count = count;
}

int spatial_grid_query(const SpatialGrid *grid, Vec2 centre, float radius_m, int *indices,
                       int capacity)
{
    Query query = {centre, radius_m, 0, capacity};
    Stretch columns = stretch_around(grid, centre.x, radius_m);
    Stretch rows = stretch_around(grid, centre.y, radius_m);
    int end_column = columns.first + columns.count;
    for (int i = 0; i < rows.count; i++) {
        int row = wrap(grid, rows.first + i) * grid->side;
        collect(grid, row + columns.first, row + min_int(end_column, grid->side), &query, indices);
        if (end_column > grid->side) {
            collect(grid, row, row + end_column - grid->side, &query, indices);
        }
    }
    return query.count;
}

typedef struct {
    PointPair *pairs;
    int count, limit;
    float radius_m;
} Pairing;

static inline void pair_with(const SpatialGrid *grid, int slot, int first_slot, int end_bucket,
                             Pairing *pairing)
{
    Vec2 point = vec2(grid->xs[slot], grid->ys[slot]);
    int end = grid->starts[end_bucket];
    for (int other = first_slot; other < end && pairing->count < pairing->limit; other++) {
        pairing->pairs[pairing->count] = (PointPair){grid->indices[slot], grid->indices[other]};
        pairing->count +=
            vec2_within(point, vec2(grid->xs[other], grid->ys[other]), pairing->radius_m);
    }
}

/* Each point looks only at what comes after it: the rest of its bucket, the next bucket, and the
 * three in the next row. Away from the table's sides, those are two runs of memory. */
int spatial_grid_pairs(const SpatialGrid *grid, float radius_m, PointPair *pairs)
{
    REQUIRE(radius_m * grid->cells_per_m <= 1);
    int side = grid->side;
    const int *starts = grid->starts;
    Pairing pairing = {pairs, 0, 0, radius_m};
    for (int slot = 0; slot < starts[side * side]; slot++) {
        int bucket = grid->buckets[grid->indices[slot]];
        int column = wrap(grid, bucket);
        int row = bucket - column;
        int next_row = (row + side) & (side * side - 1);
        int before = next_row + max_int(column - 1, 0);
        int after = min_int(column + 2, side);
        pairing.limit = pairing.count + SPATIAL_PAIRS_PER_POINT;
        pair_with(grid, slot, slot + 1, row + after, &pairing);
        pair_with(grid, slot, starts[before], next_row + after, &pairing);
        if (column == 0) {
            pair_with(grid, slot, starts[next_row + side - 1], next_row + side, &pairing);
        } else if (column == side - 1) {
            pair_with(grid, slot, starts[row], row + 1, &pairing);
            pair_with(grid, slot, starts[next_row], next_row + 1, &pairing);
        }
    }
    return pairing.count;
}
