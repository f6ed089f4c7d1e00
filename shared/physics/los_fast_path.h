/* A quick verdict on a line of sight, for the many that are nowhere near a close call.
 *
 * In each row of tiles the line covers one stretch of columns. If those stretches, grown a little,
 * meet nothing, the line is clear. If they meet a wall even when shrunk, it is blocked. A crate
 * on the way is tested exactly, and a close call is left to terrain_ray, so the answers are its
 * own. */
#pragma once

#include "shared/physics/los_crates.h"
#include "shared/physics/wide_lanes.h"

/* Some 50 times the rounding error of a column within a strip. */
#define LOS_MARGIN_M 0.001F

/* A line that crosses a wall also touches it, so this is how many of the two it is spared. */
typedef enum { LOS_BLOCKED, LOS_UNSURE, LOS_CLEAR } LosVerdict;

/* A line to a lane, with x and y exchanged if it is transposed. x is measured from the first column
 * of the line's strip. In the k-th row of tiles, the grown line runs from left + k * slope to
 * right + k * slope, held between min_x and max_x. */
typedef struct {
    FloatWide slope, left, right, min_x, max_x;
    IntWide word; /* Of the first row, in the wall bits. */
    IntWide rows; /* 0 if the line leaves the map, or fits no strip. */
    IntWide is_transposed, first_column, first_row;
} LosLines;

KERNEL_INLINE PointWide los_transpose(PointWide point, IntWide truths)
{
    return (PointWide){wide_choose(truths, point.y, point.x),
                       wide_choose(truths, point.x, point.y)};
}

KERNEL_INLINE void los_lines(const WallBits *bits, PointWide from, PointWide to, LosLines *lines)
{
    const FloatWide across = wide_abs(to.x - from.x);
    const FloatWide down = wide_abs(to.y - from.y);
    /* The longer side lies along the words, unless it is too long for them. */
    const IntWide transposed = (down > across) ^ (wide_max(across, down) > WALL_STRIP_REACH_M);
    const PointWide size = los_transpose(
        (PointWide){wide_of((float)bits->width), wide_of((float)bits->height)}, transposed);
    from = los_transpose(from, transposed);
    to = los_transpose(to, transposed);
    /* With the operands crossed, a NaN at either end reaches one of the two. */
    const PointWide low = {wide_min(from.x, to.x), wide_min(from.y, to.y)};
    const PointWide high = {wide_max(to.x, from.x), wide_max(to.y, from.y)};
    const IntWide on_map = (low.x >= 0) & (low.y >= 0) & (high.x < size.x) & (high.y < size.y);
    const IntWide strip = wide_truncate(wide_keep(low.x * (1.0F / WALL_STRIP_SPACING), on_map));
    const IntWide row = wide_truncate(wide_keep(low.y, on_map));
    const IntWide last_row = wide_truncate(wide_keep(high.y, on_map));
    const IntWide first_column = strip * WALL_STRIP_SPACING - 1;
    const FloatWide strip_x = wide_to_float(first_column);
    const FloatWide max_x = high.x - strip_x;
    const IntWide fits = on_map & (max_x < WIDE_BIT_MAX + 1 - 2 * LOS_MARGIN_M);
    const FloatWide min_x = low.x - strip_x;
    /* A nearly level line crosses at most one border, so past that point any slope will do that
     * reaches the line's ends. The holding also mends the NaNs of a level one. */
    const FloatWide rate = (to.x - from.x) / (to.y - from.y);
    const FloatWide slope = wide_clamp(rate, wide_of(-WALL_STRIP_WIDTH), wide_of(WALL_STRIP_WIDTH));
    const FloatWide border =
        wide_clamp(from.x - strip_x + (wide_to_float(row + 1) - from.y) * rate, min_x, max_x);
    lines->slope = slope;
    lines->left = border - wide_max(slope, wide_of(0)) - LOS_MARGIN_M;
    lines->right = border - wide_min(slope, wide_of(0)) + LOS_MARGIN_M;
    lines->min_x = min_x - LOS_MARGIN_M;
    lines->max_x = max_x + LOS_MARGIN_M;
    lines->word = (transposed & bits->transposed) + strip * wide_truncate(size.y) + row;
    lines->rows = (last_row - row + 1) & fits;
    lines->is_transposed = transposed;
    lines->first_column = first_column;
    lines->first_row = row;
}

/* Where one line runs in some rows, a row to a lane. */
typedef struct {
    FloatWide left, right;
    BitsWide used; /* All ones in the rows that the line has. */
} LosStretches;

KERNEL_INLINE LosStretches los_stretches(const LosLines *lines, int lane, int first_row)
{
    const IntWide rows = (IntWide)WIDE_STEPS + first_row;
    const FloatWide along = wide_to_float(rows) * lines->slope[lane];
    return (LosStretches){wide_max(along + lines->left[lane], wide_of(lines->min_x[lane])),
                          wide_min(along + lines->right[lane], wide_of(lines->max_x[lane])),
                          (BitsWide)(rows < wide_of_word(&lines->rows, lane))};
}

KERNEL_INLINE BitsWide los_grown(const LosStretches *stretches)
{
    return wide_bit_range(stretches->left, stretches->right) & stretches->used;
}

KERNEL_INLINE BitsWide los_shrunk(const LosStretches *stretches)
{
    return wide_bit_range(stretches->left + 2 * LOS_MARGIN_M, stretches->right - 2 * LOS_MARGIN_M) &
           stretches->used;
}

typedef struct {
    bool touched, crossed;
} LosContact;

KERNEL_INLINE void los_read_rows(const WallBits *bits, const LosLines *lines, int lane, int row,
                                 LosContact *contact)
{
    const LosStretches stretches = los_stretches(lines, lane, row);
    const size_t word = (unsigned)(lines->word[lane] + row);
    contact->touched |= wide_meet(los_grown(&stretches), wide_load_bits(&bits->suspects[word]));
    contact->crossed |= wide_meet(los_shrunk(&stretches), wide_load_bits(&bits->walls[word]));
}

KERNEL_INLINE bool los_is_one_read(const LosLines *lines, int lane)
{
    return (unsigned)lines->rows[lane] - 1 < WALL_ROWS_PER_READ;
}

KERNEL_INLINE LosVerdict los_verdict(const WallBits *bits, const LosLines *lines, int lane)
{
    LosContact contact = {false, false};
    /* Most lines end within one read, so the first takes no branch on their length. */
#pragma GCC unroll 2
    for (int row = 0; row < WALL_ROWS_PER_READ; row += WIDE) {
        los_read_rows(bits, lines, lane, row, &contact);
    }
    if (__builtin_expect(!los_is_one_read(lines, lane), 0)) {
        contact.touched |= lines->rows[lane] == 0;
        for (int row = WALL_ROWS_PER_READ; row < lines->rows[lane]; row += WIDE) {
            los_read_rows(bits, lines, lane, row, &contact);
        }
    }
    return (LosVerdict)(!contact.touched + !contact.crossed);
}

KERNEL_INLINE void los_prefetch(const WallBits *bits, const LosLines *lines)
{
    /* Volatile, because reading them back is quicker than taking them out of a register. */
    const volatile uint32_t *words = (const uint32_t *)&lines->word;
#pragma GCC unroll 8
    for (int lane = 0; lane < WIDE; lane++) {
        const size_t word = words[lane];
        __builtin_prefetch(&bits->walls[word]);
        __builtin_prefetch(&bits->suspects[word]);
    }
}

/* The verdicts on all the lines at once, by their first LANES rows, within which most end. A longer
 * line is blocked or unsure. */
KERNEL_INLINE IntWide los_glance(const WallBits *bits, const LosLines *lines)
{
    const uint32_t *words = (const uint32_t *)&lines->word;
    const WideFields suspects = wide_transpose(bits->suspects, words, sizeof(uint32_t));
    const WideFields walls = wide_transpose(bits->walls, words, sizeof(uint32_t));
    BitsWide touched = {0};
    BitsWide crossed = {0};
#pragma GCC unroll 4
    for (int row = 0; row < LANES; row++) {
        const FloatWide left = row == 0 ? lines->left : (float)row * lines->slope + lines->left;
        const FloatWide right = row == 0 ? lines->right : (float)row * lines->slope + lines->right;
        const LosStretches stretches = {wide_max(left, lines->min_x), wide_min(right, lines->max_x),
                                        (BitsWide)(lines->rows > row)};
        touched |= los_grown(&stretches) & (BitsWide)suspects.field[row];
        crossed |= los_shrunk(&stretches) & (BitsWide)walls.field[row];
    }
    const IntWide is_whole = (lines->rows > 0) & (lines->rows <= LANES);
    return -(crossed == 0) - ((touched == 0) & is_whole);
}

/* Fills in the passage of one read, from row `first` on. Its `rows` is zero if no crate is near.
 * Returns whether the line touches a wall there. */
KERNEL_INLINE bool los_passage(const WallBits *bits, const LosLines *lines, int lane, int first,
                               CratePassage *passage)
{
    bool touches_wall = false;
    unsigned rows = 0;
#pragma GCC unroll 2
    for (int row = 0; row < WALL_ROWS_PER_READ; row += WIDE) {
        const int word = lines->word[lane] + first + row;
        const LosStretches stretches = los_stretches(lines, lane, first + row);
        const BitsWide grown = los_grown(&stretches);
        const BitsWide walls = wide_load_bits(&bits->walls[word]);
        const BitsWide crates = grown & ~walls & wide_load_bits(&bits->suspects[word]);
        touches_wall |= wide_meet(grown, walls);
        rows |= wide_bits(crates != 0) << row;
        memcpy(&passage->tiles[row], &crates, sizeof crates);
    }
    const int exchange = (bits->width ^ 1) & lines->is_transposed[lane];
    passage->rows = rows;
    passage->column_stride = 1 ^ exchange;
    passage->row_stride = bits->width ^ exchange;
    passage->first_tile = lines->first_column[lane] * passage->column_stride +
                          (lines->first_row[lane] + first) * passage->row_stride;
    passage->occupant = 0;
    return touches_wall;
}

/* Whether an unsure line, which runs between these points, is clear. */
static inline bool los_settle(const Terrain *terrain, const LosLines *lines, int lane, Vec2 from,
                              Vec2 to)
{
    bool needs_ray = lines->rows[lane] == 0;
    int clear = true;
    for (int first = 0; clear && first < lines->rows[lane]; first += WALL_ROWS_PER_READ) {
        CratePassage passage = {.from = from, .to = to};
        needs_ray |= los_passage(terrain_wall_bits(terrain), lines, lane, first, &passage);
        los_test_crates(terrain, &passage, passage.rows != 0, &clear);
    }
    return clear && (!needs_ray || !terrain_ray(terrain, from, to, RAY_SIGHT).hit);
}

KERNEL_INLINE bool los_is_clear(const Terrain *terrain, Vec2 from, Vec2 to)
{
    const WallBits *bits = terrain_wall_bits(terrain);
    LosLines line;
    los_lines(bits, (PointWide){wide_of(from.x), wide_of(from.y)},
              (PointWide){wide_of(to.x), wide_of(to.y)}, &line);
    const LosVerdict verdict = los_verdict(bits, &line, 0);
    return verdict == LOS_UNSURE ? los_settle(terrain, &line, 0, from, to) : verdict == LOS_CLEAR;
}
