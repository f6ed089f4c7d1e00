/* The stages of a scan that find the targets inside a group's cones. */
#pragma once

#include "shared/vision/scan_state.h"

/* A TargetGrid's layout, in every lane. */
typedef struct {
    FloatWide cells_per_m;
    PointWide origin, last; /* In cells. */
    IntWide columns;
} GridLanes;

KERNEL_INLINE IntWide scan_cell_of(const GridLanes *grid, PointWide point)
{
    const FloatWide x = point.x * grid->cells_per_m - grid->origin.x;
    const FloatWide y = point.y * grid->cells_per_m - grid->origin.y;
    return wide_truncate(wide_clamp(y, wide_of(0), grid->last.y)) * grid->columns +
           wide_truncate(wide_clamp(x, wide_of(0), grid->last.x));
}

/* Finds each cone's block, and returns the reach that the grid needs. */
SCAN_STAGE float scan_cells(Scan *scan, const Cone *cones, int count)
{
    const TargetGrid grid = *scan->job.grid;
    const GridLanes layout = {
        wide_of(grid.cells_per_m),
        {wide_of(grid.origin.x * grid.cells_per_m), wide_of(grid.origin.y * grid.cells_per_m)},
        {wide_of((float)grid.columns - 1), wide_of((float)grid.rows - 1)},
        (IntWide){0} + grid.columns};
    const size_t whole = (unsigned)count / WIDE;
    Cone last[WIDE] = {0};
    if (count % WIDE != 0) {
        memcpy(last, &cones[whole * WIDE], (unsigned)count % WIDE * sizeof(Cone));
    }
    FloatWide reach_m = wide_of(0);
    for (size_t i = 0; i * WIDE < (unsigned)count; i++) {
        const CircleLanes bounds =
            cone_lanes_read(i < whole ? &cones[i * WIDE] : last, sizeof(Cone), &scan->cones[i]);
        IntWide cell = scan_cell_of(&layout, bounds.centre);
        if (__builtin_expect(grid.lists_all, 0)) {
            const IntWide too_long = bounds.radius_m > TARGET_GRID_REACH_MAX_M;
            cell = (cell & ~too_long) | (too_long & grid.rows * grid.columns);
        }
        const IntWide block = cell * (int)sizeof(TargetBlock);
        memcpy(&scan->blocks[i * WIDE], &block, sizeof block);
        reach_m = wide_max(bounds.radius_m, reach_m);
    }
    float longest_m = 0;
    for (int lane = 0; lane < WIDE; lane++) {
        longest_m = maxf(reach_m[lane], longest_m);
    }
    return longest_m;
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "A word's low byte is its first slot");

SCAN_STAGE void scan_cones(Scan *scan, int count)
{
    const TargetBlock *blocks = scan->job.grid->blocks;
    memset(scan->inside, 0, sizeof scan->inside);
    memset(scan->linked, 0, sizeof scan->linked);
    for (size_t i = 0; i < (unsigned)count; i += WIDE) {
        const WideFields xs = wide_transpose(blocks->xs, &scan->blocks[i], 1);
        const WideFields ys = wide_transpose(blocks->ys, &scan->blocks[i], 1);
        const FloatWide last = xs.field[LANES - 1];
        const IntWide linked = ~(last <= INFINITY);
        scan->linked[i / 64] |= (uint64_t)wide_bits(linked) << i % 64;
        BitsWide bytes = (BitsWide)linked & 0xFF000000U;
#pragma GCC unroll 4
        for (int slot = 0; slot < LANES; slot++) {
            bytes |= (BitsWide)cone_lanes_contain(&scan->cones[i / WIDE], xs.field[slot],
                                                  ys.field[slot]) &
                     0xFFU << 8 * slot;
        }
        const uint32_t bits = wide_byte_bits(bytes);
        memcpy((char *)scan->inside + i * LANES / 8, &bits, WIDE * LANES / 8);
    }
}

/* Lists the bits that are set, in the words that hold the first `count`. No branch predictor can
 * tell how many a word has, so several are always written. */
KERNEL_INLINE int scan_list_bits(const uint64_t *words, int count, uint16_t *list)
{
    size_t total = 0;
    for (unsigned first = 0; first < (unsigned)count; first += 64) {
        uint64_t bits = words[first / 64];
        uint16_t *next = &list[total];
        total += __builtin_popcountll(bits);
        do {
#pragma GCC unroll 8
            for (int i = 0; i < SCAN_HITS_PER_WORD; i++) {
                *next++ = (uint16_t)(first + wide_first_bit(bits));
                bits &= bits - 1;
            }
        } while (bits != 0);
    }
    return (int)total;
}

/* Looks into a watcher's second block. Unless its list goes on or too many are inside, which is
 * rare, the targets inside both move to a spare block, and it has a link no more. */
KERNEL_INLINE void scan_unlink(Scan *scan, const TargetGrid *grid, unsigned place)
{
    const int *first = &grid->targets[scan->blocks[place] / sizeof(TargetBlock) * LANES];
    const size_t link = (unsigned)-first[LANES - 1];
    const TargetBlock *second = &grid->blocks[link];
    const ConeLanes cone = cone_lanes_spread(&scan->cones[place / WIDE], place % WIDE);
    const unsigned in_second =
        wide_bits(cone_lanes_contain(&cone, wide_repeat(second->xs), wide_repeat(second->ys)));
    uint8_t *byte = (uint8_t *)scan->inside + place / 2;
    const unsigned shift = place % 2 * LANES;
    const unsigned in_first = *byte >> shift;
    const size_t spare = grid->spare_block + place;
    int *inside = &grid->targets[spare * LANES];
    size_t count = 0;
#pragma GCC unroll 4
    for (int slot = 0; slot < LANES - 1; slot++) {
        inside[count] = first[slot];
        count += in_first >> slot & 1;
    }
#pragma GCC unroll 4
    for (int slot = 0; slot < LANES; slot++) {
        inside[count] = grid->targets[link * LANES + slot];
        count += in_second >> slot & 1;
    }
    if (count <= LANES && !isnan(second->xs[LANES - 1])) {
        *byte = (uint8_t)((*byte & ~(lanes_first(LANES) << shift)) | ((1U << count) - 1) << shift);
        scan->blocks[place] = (uint32_t)(spare * sizeof(TargetBlock));
    }
}

_Static_assert(SCAN_WATCHERS < (int)TARGET_GRID_SPARE_BLOCKS, "The last may spill into one more");

/* Here a link costs no branch of its own, as it would among the pairs. */
SCAN_STAGE void scan_second_blocks(Scan *scan, int count)
{
    const TargetGrid grid = *scan->job.grid;
    uint16_t places[SCAN_WATCHERS + SCAN_HITS_PER_WORD];
    const int linked = scan_list_bits(scan->linked, count, places);
    for (int i = 0; i < linked; i++) {
        scan_unlink(scan, &grid, places[i]);
    }
}

/* Lists the slots that are inside. */
SCAN_STAGE int scan_hits(Scan *scan, int count)
{
    int total = scan_list_bits(scan->inside, count * LANES, scan->hits);
    /* The lanes past the last watcher may have met a link. */
    while (total > 0 && scan->hits[total - 1] >= count * LANES) {
        total--;
    }
    return total;
}
