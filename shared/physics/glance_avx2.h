/* glance_portable, eight rows at a time. */
#pragma once

#include "shared/math/simd.h"
#include "shared/physics/glance.h"

#if SIMD_AVX2
#include <immintrin.h>

/* Of eight words, the bits from column `left` to `right`, both moved outward by `margin`. */
AVX2_FUNCTION static inline __m256i glance_words(const uint32_t *words, __m256 left, __m256 right,
                                                 float margin)
{
    const __m256i first = _mm256_cvttps_epi32(left - margin);
    const __m256i last = _mm256_cvttps_epi32(right + margin);
    const __m256i columns = _mm256_andnot_si256(_mm256_sllv_epi32(_mm256_set1_epi32(-2), last),
                                                _mm256_sllv_epi32(_mm256_set1_epi32(-1), first));
    return columns & _mm256_loadu_si256((const __m256i *)words);
}

AVX2_FUNCTION static inline Glance glance_avx2(const WallBits *bits, const GlanceLines *lines,
                                               int lane)
{
    static const int32_t ROW_MASKS[16] = {-1, -1, -1, -1, -1, -1, -1, -1};
    int rows = lines->rows[lane];
    if (rows == 0) {
        return GLANCE_UNSURE;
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
        touched |= !_mm256_testz_si256(
            used, glance_words(&bits->suspects[word], left, right, GLANCE_MARGIN_M));
        crossed |= !_mm256_testz_si256(
            used, glance_words(&bits->walls[word], left, right, -GLANCE_MARGIN_M));
    }
    return glance_verdict(touched, crossed);
}
#endif
