/* A quick verdict on a line of sight, for the many that are nowhere near a close call.
 *
 * In each row of tiles the line covers one stretch of columns. If those stretches, grown a little,
 * meet nothing, the line is clear. If they meet a wall even when shrunk, it is blocked. Anything
 * else is left to terrain_ray, so the answers are its own. */
#pragma once

#include "shared/math/simd.h"
#include "shared/physics/terrain.h"

#if SIMD_AVX2
#include <immintrin.h>

/* Some 200 times the rounding error of a column within a strip. */
#define GLANCE_MARGIN_M 0.001F

/* Each member is the same in all eight lanes. x is measured from the strip's first column. */
typedef struct {
    __m256 x, y;
    __m256 run, per_rise;
} GlanceLine;

AVX2_FUNCTION static inline __m128 glance_load(const Vec2 *point)
{
    return _mm_castsi128_ps(_mm_loadu_si64(point));
}

/* Where the line is at each of eight heights, held between its ends. A level line's share is
 * infinite or, on a border, not a number, which max turns into its second operand. */
AVX2_FUNCTION static inline __m256 glance_x_at(GlanceLine line, __m256 y)
{
    const __m256 share = _mm256_mul_ps(_mm256_sub_ps(y, line.y), line.per_rise);
    const __m256 held = _mm256_min_ps(_mm256_max_ps(share, _mm256_setzero_ps()), _mm256_set1_ps(1));
    return _mm256_add_ps(line.x, _mm256_mul_ps(held, line.run));
}

/* Of eight words, the bits from column `low` to `high`, both moved outward by `margin`. */
AVX2_FUNCTION static inline __m256i glance_columns(const uint32_t *words, __m256 low, __m256 high,
                                                   float margin)
{
    const __m256i first = _mm256_cvttps_epi32(_mm256_sub_ps(low, _mm256_set1_ps(margin)));
    const __m256i last = _mm256_cvttps_epi32(_mm256_add_ps(high, _mm256_set1_ps(margin)));
    const __m256i columns = _mm256_andnot_si256(_mm256_sllv_epi32(_mm256_set1_epi32(-2), last),
                                                _mm256_sllv_epi32(_mm256_set1_epi32(-1), first));
    return _mm256_and_si256(columns, _mm256_loadu_si256((const __m256i *)words));
}

/* Whether the box from `low` to `high` is on the map, and within one strip from `strip_x`. */
AVX2_FUNCTION static inline bool glance_fits(const WallBits *bits, __m128 low, __m128 high,
                                             __m128 strip_x)
{
    const __m128 strip_end =
        _mm_add_ps(strip_x, _mm_setr_ps(WALL_STRIP_WIDTH - 2 * GLANCE_MARGIN_M, INFINITY, 0, 0));
    const __m128 limit = _mm_min_ps(strip_end, glance_load(&bits->size));
    const __m128 inside =
        _mm_and_ps(_mm_cmpge_ps(low, _mm_setzero_ps()), _mm_cmplt_ps(high, limit));
    return (_mm_movemask_ps(inside) & 3) == 3;
}

/* The same as no hit from terrain_ray with RAY_SIGHT. `bits` are the terrain's. */
AVX2_FUNCTION __attribute__((always_inline)) static inline bool
glance_is_clear(const Terrain *terrain, const WallBits *bits, const Vec2 *eye, const Vec2 *target)
{
    const __m128 from = glance_load(eye);
    const __m128 to = glance_load(target);
    /* With the operands crossed, a NaN at either end reaches one of the two. */
    const __m128 low_corner = _mm_min_ps(from, to);
    const __m128 high_corner = _mm_max_ps(to, from);
    const __m128i low_tile = _mm_cvttps_epi32(low_corner);
    const unsigned strip = (unsigned)_mm_cvtsi128_si32(low_tile) / WALL_STRIP_SPACING;
    const __m128 strip_x = _mm_set_ss((float)((int)(strip * WALL_STRIP_SPACING) - 1));
    if (!glance_fits(bits, low_corner, high_corner, strip_x)) {
        return !terrain_ray(terrain, *eye, *target, RAY_SIGHT).hit;
    }
    const __m128 span = _mm_sub_ps(to, from);
    const GlanceLine line = {
        .x = _mm256_broadcastss_ps(_mm_sub_ss(from, strip_x)),
        .y = _mm256_broadcast_ss(&eye->y),
        .run = _mm256_broadcastss_ps(span),
        .per_rise = _mm256_broadcastss_ps(_mm_div_ss(_mm_set_ss(1), _mm_movehdup_ps(span))),
    };
    const int last_row = _mm_extract_epi32(_mm_cvttps_epi32(high_corner), 1);
    __m256i touched = _mm256_setzero_si256();
    __m256i crossed = _mm256_setzero_si256();
    int row = _mm_extract_epi32(low_tile, 1);
    do {
        const __m256i rows =
            _mm256_add_epi32(_mm256_set1_epi32(row), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        const __m256i past_end = _mm256_cmpgt_epi32(rows, _mm256_set1_epi32(last_row));
        const __m256 top = _mm256_cvtepi32_ps(rows);
        const __m256 at_top = glance_x_at(line, top);
        const __m256 at_bottom = glance_x_at(line, _mm256_add_ps(top, _mm256_set1_ps(1)));
        const __m256 low = _mm256_min_ps(at_top, at_bottom);
        const __m256 high = _mm256_max_ps(at_top, at_bottom);
        const size_t word = strip * (unsigned)bits->height + (unsigned)row;
        const __m256i grown = glance_columns(&bits->suspects[word], low, high, GLANCE_MARGIN_M);
        const __m256i shrunk = glance_columns(&bits->walls[word], low, high, -GLANCE_MARGIN_M);
        touched = _mm256_or_si256(touched, _mm256_andnot_si256(past_end, grown));
        crossed = _mm256_or_si256(crossed, _mm256_andnot_si256(past_end, shrunk));
        row += 8;
    } while (row <= last_row);

    /* A clear line crosses nothing, so they differ only in a close call. One branch tests that. */
    const int clear = _mm256_testz_si256(touched, touched);
    if (clear != _mm256_testz_si256(crossed, crossed)) {
        return !terrain_ray(terrain, *eye, *target, RAY_SIGHT).hit;
    }
    return clear;
}
#endif
