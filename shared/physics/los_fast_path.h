/* A quick verdict on a line of sight, for the many that are nowhere near a close call.
 *
 * In each row of tiles the line covers one stretch of columns. If those stretches, grown a little,
 * meet nothing, the line is clear. If they meet a wall even when shrunk, it is blocked. A crate
 * on the way is tested exactly, and a close call is left to terrain_ray, so the answers are its
 * own. */
#pragma once

#include "shared/math/simd.h"
#include "shared/physics/simd_lanes.h"
#include "shared/physics/terrain.h"

/* Some 100 times the rounding error of a column within a strip. */
#define LOS_MARGIN_M 0.001F

typedef enum { LOS_BLOCKED, LOS_CLEAR, LOS_UNSURE } LosVerdict;

/* Four lines, one to a lane. x is measured from the first column of the line's strip. In the k-th
 * row of tiles, a line runs from x + (left_rise + k) * slope to x + (right_rise + k) * slope, held
 * between min_x and max_x. A level line's slope is infinite, and the holding mends what that gives.
 */
typedef struct {
    FloatLanes x, slope, left_rise, right_rise, min_x, max_x;
    IntLanes word; /* Of the first row, in the wall bits. */
    IntLanes rows; /* 0 if the line leaves the map, or fits no strip. */
} LosLines;

typedef LosVerdict LosKernel(const WallBits *bits, const LosLines *lines, int lane);

KERNEL_INLINE LosLines los_lines(const WallBits *bits, PointLanes from, PointLanes to)
{
    /* With the operands crossed, a NaN at either end reaches one of the two. */
    const PointLanes low = {lanes_min(from.x, to.x), lanes_min(from.y, to.y)};
    const PointLanes high = {lanes_max(to.x, from.x), lanes_max(to.y, from.y)};
    const IntLanes on_map =
        (low.x >= 0) & (low.y >= 0) & (high.x < bits->size.x) & (high.y < bits->size.y);
    const IntLanes strip = lanes_truncate(lanes_keep(low.x * (1.0F / WALL_STRIP_SPACING), on_map));
    const IntLanes row = lanes_truncate(lanes_keep(low.y, on_map));
    const IntLanes last_row = lanes_truncate(lanes_keep(high.y, on_map));
    const FloatLanes strip_x = lanes_to_float(strip * WALL_STRIP_SPACING - 1);
    const FloatLanes max_x = high.x - strip_x;
    const IntLanes fits = on_map & (max_x < WALL_STRIP_WIDTH - 2 * LOS_MARGIN_M);
    const FloatLanes slope = (to.x - from.x) / (to.y - from.y);
    const FloatLanes top = lanes_to_float(row);
    const FloatLanes leftward = lanes_keep(lanes_of(1), slope < 0);
    return (LosLines){
        .x = from.x - strip_x,
        .slope = slope,
        .left_rise = top + leftward - from.y,
        .right_rise = top + (1 - leftward) - from.y,
        .min_x = low.x - strip_x,
        .max_x = max_x,
        .word = strip * bits->height + row,
        .rows = (last_row - row + 1) & fits,
    };
}

/* A clear line crosses nothing, so the two agree except in a close call. */
static inline LosVerdict los_verdict(bool touched, bool crossed)
{
    return touched == crossed ? (LosVerdict)!touched : LOS_UNSURE;
}

/* The bits from column `first` to column `last`. */
static inline uint32_t los_columns(int first, int last)
{
    return ~0U << first & ~(~1U << last);
}

/* One line. The lanes are a row's two ends when grown, and then when shrunk. The right ends are
 * mirrored, so that one maximum holds all four. */
typedef struct {
    FloatLanes x, slope, rises, limits;
} LosRows;

static inline LosRows los_rows(const LosLines *lines, int lane)
{
    const FloatLanes mirror = {1, -1, 1, -1};
    const float left = lines->left_rise[lane];
    const float right = lines->right_rise[lane];
    const float min_x = lines->min_x[lane];
    const float max_x = lines->max_x[lane];
    return (LosRows){mirror * lines->x[lane],
                     mirror * lines->slope[lane],
                     {left, right, left, right},
                     {min_x, -max_x, min_x, -max_x}};
}

static inline IntLanes los_row_ends(const LosRows *rows, int row)
{
    const FloatLanes xs = rows->x + (rows->rises + (float)row) * rows->slope;
    return lanes_truncate(lanes_abs(lanes_max(xs, rows->limits)) +
                          (FloatLanes){-1, 1, 1, -1} * LOS_MARGIN_M);
}

static inline LosVerdict los_portable(const WallBits *bits, const LosLines *lines, int lane)
{
    const LosRows rows = los_rows(lines, lane);
    uint32_t touched = 0;
    uint32_t crossed = 0;
    for (int row = 0; row < lines->rows[lane]; row++) {
        const IntLanes ends = los_row_ends(&rows, row);
        const int word = lines->word[lane] + row;
        touched |= bits->suspects[word] & los_columns(ends[0], ends[1]);
        crossed |= bits->walls[word] & los_columns(ends[2], ends[3]);
    }
    return lines->rows[lane] == 0 ? LOS_UNSURE : los_verdict(touched != 0, crossed != 0);
}

/* Whether an unsure line, which runs between these points, is clear. */
bool los_settle(const Terrain *terrain, const LosLines *lines, int lane, Vec2 from, Vec2 to);

/* los_portable, eight rows at a time. */

#if SIMD_AVX2

#include <immintrin.h>

/* Of eight words, the bits from column `left` to `right`, both moved outward by `margin`. */
AVX2_FUNCTION static inline __m256i los_words(const uint32_t *words, __m256 left, __m256 right,
                                              float margin)
{
    const __m256i first = _mm256_cvttps_epi32(left - margin);
    const __m256i last = _mm256_cvttps_epi32(right + margin);
    const __m256i columns = _mm256_andnot_si256(_mm256_sllv_epi32(_mm256_set1_epi32(-2), last),
                                                _mm256_sllv_epi32(_mm256_set1_epi32(-1), first));
    return columns & _mm256_loadu_si256((const __m256i *)words);
}

AVX2_FUNCTION static inline LosVerdict los_avx2(const WallBits *bits, const LosLines *lines,
                                                int lane)
{
    static const int32_t ROW_MASKS[16] = {-1, -1, -1, -1, -1, -1, -1, -1};
    int rows = lines->rows[lane];
    if (rows == 0) {
        return LOS_UNSURE;
    }
    const float x = lines->x[lane];
    const float slope = lines->slope[lane];
    __m256 steps = {0, 1, 2, 3, 4, 5, 6, 7};
    bool touched = false;
    bool crossed = false;
    for (size_t word = (unsigned)lines->word[lane]; rows > 0; rows -= 8, word += 8, steps += 8) {
        const __m256 left = _mm256_max_ps(x + (lines->left_rise[lane] + steps) * slope,
                                          _mm256_set1_ps(lines->min_x[lane]));
        const __m256 right = _mm256_min_ps(x + (lines->right_rise[lane] + steps) * slope,
                                           _mm256_set1_ps(lines->max_x[lane]));
        const __m256i used = _mm256_loadu_si256((const __m256i *)&ROW_MASKS[max_int(8 - rows, 0)]);
        touched |=
            !_mm256_testz_si256(used, los_words(&bits->suspects[word], left, right, LOS_MARGIN_M));
        crossed |=
            !_mm256_testz_si256(used, los_words(&bits->walls[word], left, right, -LOS_MARGIN_M));
    }
    return los_verdict(touched, crossed);
}
#endif
