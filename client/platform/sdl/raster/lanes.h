/* Vectors, and what C's operators cannot do with them. A file that defines LANES_AVX2 first gets
 * eight lanes of AVX2, and any other gets four portable ones, with the same bits in each lane. */
#pragma once

#include <string.h>

#include "client/platform/graphics.h"
#include "shared/math/scalar.h"
#include "shared/math/simd.h"

#ifdef LANES_AVX2
enum { LANES = 8 };
#else
enum { LANES = 4 };
#endif

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef uint16_t Words
    __attribute__((vector_size(4 * LANES), may_alias)); /* Two halves of LANES. */

/* One vertex of each lane's triangle. */
typedef struct {
    Floats x, y;
    Ints color;   /* Red in the low byte. */
    Ints is_text; /* Not zero if so. */
} Corners;

#ifdef LANES_AVX2

#include <immintrin.h>

#define LANES_FUNCTION AVX2_FUNCTION __attribute__((always_inline)) static inline
#define LANE_NUMBERS ((Floats){0, 1, 2, 3, 4, 5, 6, 7})

LANES_FUNCTION Floats floats_all(float value)
{
    return _mm256_set1_ps(value);
}

LANES_FUNCTION Floats floats_min(Floats a, Floats b)
{
    return _mm256_min_ps(a, b);
}

LANES_FUNCTION Floats floats_max(Floats a, Floats b)
{
    return _mm256_max_ps(a, b);
}

LANES_FUNCTION Ints floats_ceil(Floats value)
{
    return (Ints)_mm256_cvttps_epi32(_mm256_ceil_ps(value));
}

LANES_FUNCTION Ints ints_select(Ints mask, Ints chosen, Ints otherwise)
{
    return (Ints)_mm256_blendv_ps((Floats)otherwise, (Floats)chosen, (Floats)mask);
}

LANES_FUNCTION Words words_all(uint16_t value)
{
    return (Words)_mm256_set1_epi16((short)value);
}

LANES_FUNCTION Words words_join(Ints first, Ints second)
{
    const __m256i packed =
        _mm256_packus_epi32((__m256i)(first & 0xFFFF), (__m256i)(second & 0xFFFF));
    return (Words)_mm256_permute4x64_epi64(packed, 0xD8);
}

LANES_FUNCTION Words words_repeat_half(const Words *words, int half)
{
    return (Words)_mm256_broadcastsi128_si256(((const __m128i *)words)[half]);
}

LANES_FUNCTION Words words_from_bytes(const uint8_t *first, const uint8_t *second)
{
    return (Words)_mm256_cvtepu8_epi16(_mm_unpacklo_epi64(
        _mm_loadl_epi64((const __m128i *)first), _mm_loadl_epi64((const __m128i *)second)));
}

LANES_FUNCTION int words_least_of_half(Words words, int half)
{
    const __m128i chosen = half == 0 ? _mm256_castsi256_si128((__m256i)words)
                                     : _mm256_extracti128_si256((__m256i)words, 1);
    return _mm_cvtsi128_si32(_mm_minpos_epu16(chosen)) & 0xFFFF;
}

LANES_FUNCTION Words words_below(Words a, Words b)
{
    return (Words)_mm256_cmpgt_epi16((__m256i)b, (__m256i)a);
}

LANES_FUNCTION Words words_clamp(Words value, uint16_t most)
{
    return (Words)_mm256_min_epi16(_mm256_max_epi16((__m256i)value, _mm256_setzero_si256()),
                                   (__m256i)words_all(most));
}

LANES_FUNCTION Words words_share(Words alpha)
{
    const __m256i doubled = _mm256_adds_epi16((__m256i)alpha, (__m256i)alpha);
    return (Words)_mm256_max_epi16(doubled, _mm256_setzero_si256());
}

LANES_FUNCTION Words words_scale(Words value, Words share)
{
    return (Words)_mm256_mulhrs_epi16((__m256i)value, (__m256i)share);
}

LANES_FUNCTION Corners corners_gather(const Vertex *const vertices[LANES])
{
    const Floats a = _mm256_loadu2_m128(&vertices[4]->x, &vertices[0]->x);
    const Floats b = _mm256_loadu2_m128(&vertices[5]->x, &vertices[1]->x);
    const Floats c = _mm256_loadu2_m128(&vertices[6]->x, &vertices[2]->x);
    const Floats d = _mm256_loadu2_m128(&vertices[7]->x, &vertices[3]->x);
    const Floats places[] = {_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d)};
    const Floats looks[] = {_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d)};
    return (Corners){_mm256_shuffle_ps(places[0], places[1], 0x44),
                     _mm256_shuffle_ps(places[0], places[1], 0xEE),
                     (Ints)_mm256_shuffle_ps(looks[0], looks[1], 0x44),
                     (Floats)_mm256_shuffle_ps(looks[0], looks[1], 0xEE) != 0};
}

/* Four rows of eight pixels, from four vectors that each hold two columns. */
LANES_FUNCTION void store_four_rows(uint32_t *pixels, int pitch, __m256i a, __m256i b, __m256i c,
                                    __m256i d)
{
    const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    const __m256i upper[] = {_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d)};
    const __m256i lower[] = {_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d)};
    const __m256i rows[] = {
        _mm256_unpacklo_epi64(upper[0], upper[1]), _mm256_unpackhi_epi64(upper[0], upper[1]),
        _mm256_unpacklo_epi64(lower[0], lower[1]), _mm256_unpackhi_epi64(lower[0], lower[1])};
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++) {
        _mm256_storeu_si256((__m256i *)(pixels + row * pitch),
                            _mm256_permutevar8x32_epi32(rows[row], order));
    }
}

LANES_FUNCTION void words_store_square(uint32_t *pixels, int pitch, const Words *low,
                                       const Words *high)
{
    __m256i upper[4];
    __m256i lower[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        upper[i] = _mm256_unpacklo_epi16((__m256i)low[i], (__m256i)high[i]);
        lower[i] = _mm256_unpackhi_epi16((__m256i)low[i], (__m256i)high[i]);
    }
    store_four_rows(pixels, pitch, upper[0], upper[1], upper[2], upper[3]);
    store_four_rows(pixels + 4 * pitch, pitch, lower[0], lower[1], lower[2], lower[3]);
}

#else

#define LANES_FUNCTION __attribute__((always_inline)) static inline
#define LANE_NUMBERS ((Floats){0, 1, 2, 3})

typedef int16_t SignedWords __attribute__((vector_size(16)));
typedef uint16_t HalfWords __attribute__((vector_size(8)));
typedef uint64_t Halves __attribute__((vector_size(16), may_alias));

LANES_FUNCTION Floats floats_all(float value)
{
    return (Floats){value, value, value, value};
}

LANES_FUNCTION Ints ints_select(Ints mask, Ints chosen, Ints otherwise)
{
    return (chosen & mask) | (otherwise & ~mask);
}

/* Both give `b` if either is a NaN. */
LANES_FUNCTION Floats floats_min(Floats a, Floats b)
{
    return (Floats)ints_select(a < b, (Ints)a, (Ints)b);
}

LANES_FUNCTION Floats floats_max(Floats a, Floats b)
{
    return (Floats)ints_select(a > b, (Ints)a, (Ints)b);
}

/* Of values that an int can hold. */
LANES_FUNCTION Ints floats_ceil(Floats value)
{
    const Ints truncated = __builtin_convertvector(value, Ints);
    return truncated - (__builtin_convertvector(truncated, Floats) < value);
}

LANES_FUNCTION Words words_all(uint16_t value)
{
    return (Words){0} + value;
}

/* The low 16 bits of each. */
LANES_FUNCTION Words words_join(Ints first, Ints second)
{
    return (Words)(Halves){(uint64_t) __builtin_convertvector(first, HalfWords),
                           (uint64_t) __builtin_convertvector(second, HalfWords)};
}

LANES_FUNCTION Words words_repeat_half(const Words *words, int half)
{
    const uint64_t chosen = (*(const Halves *)words)[half];
    return (Words)(Halves){chosen, chosen};
}

LANES_FUNCTION Words words_from_bytes(const uint8_t *first, const uint8_t *second)
{
    return (Words){first[0],  first[1],  first[2],  first[3],
                   second[0], second[1], second[2], second[3]};
}

LANES_FUNCTION int words_least_of_half(Words words, int half)
{
    const int first = half * LANES;
    return min_int(min_int(words[first], words[first + 1]),
                   min_int(words[first + 2], words[first + 3]));
}

/* This and those after it read words as signed. */
LANES_FUNCTION Words words_below(Words a, Words b)
{
    return (Words)((SignedWords)a < (SignedWords)b);
}

LANES_FUNCTION Words words_clamp(Words value, uint16_t most)
{
    const Words over = words_below(words_all(most), value);
    return (value & words_below(words_all(0), value) & ~over) | (most & over);
}

/* From an alpha in 2.14 fixed point to a share in 1.15, held from 0 to just under 1. */
LANES_FUNCTION Words words_share(Words alpha)
{
    const Words full = words_below(words_all((1 << 14) - 1), alpha);
    return ((alpha + alpha) | full) & words_below(words_all(0), alpha) & INT16_MAX;
}

/* By a share, rounded. Compilers know the loop for one instruction. */
LANES_FUNCTION Words words_scale(Words value, Words share)
{
    int16_t factors[2][2 * LANES];
    memcpy(factors[0], &value, sizeof value);
    memcpy(factors[1], &share, sizeof share);
    for (int i = 0; i < 2 * LANES; i++) {
        factors[0][i] = (int16_t)(factors[0][i] * factors[1][i] >> 16);
    }
    Words high;
    memcpy(&high, factors[0], sizeof high);
    return high + high + (((value * share >> 14) + 1) >> 1);
}

LANES_FUNCTION int32_t packed_color(const Vertex *vertex)
{
    const Color color = vertex->color;
    return (int32_t)(color.r | color.g << 8 | color.b << 16 | (uint32_t)color.a << 24);
}

LANES_FUNCTION Corners corners_gather(const Vertex *const vertices[LANES])
{
    const Vertex *a = vertices[0];
    const Vertex *b = vertices[1];
    const Vertex *c = vertices[2];
    const Vertex *d = vertices[3];
    return (Corners){{a->x, b->x, c->x, d->x},
                     {a->y, b->y, c->y, d->y},
                     {packed_color(a), packed_color(b), packed_color(c), packed_color(d)},
                     (Floats){a->u, b->u, c->u, d->u} != 0};
}

/* LANES rows of LANES pixels, from their low and high 16 bits, two columns to a vector. */
LANES_FUNCTION void words_store_square(uint32_t *pixels, int pitch, const Words *low,
                                       const Words *high)
{
    for (int y = 0; y < LANES; y++) {
#pragma GCC unroll 4
        for (int x = 0; x < LANES; x++) {
            const int lane = x % 2 * LANES + y;
            pixels[y * pitch + x] = (uint32_t)high[x / 2][lane] << 16 | low[x / 2][lane];
        }
    }
}

#endif

LANES_FUNCTION Floats floats_select(Ints mask, Floats chosen, Floats otherwise)
{
    return (Floats)ints_select(mask, (Ints)chosen, (Ints)otherwise);
}

/* A NaN becomes `low`. */
LANES_FUNCTION Floats floats_clamp(Floats value, float low, float high)
{
    return floats_min(floats_max(value, floats_all(low)), floats_all(high));
}

LANES_FUNCTION Floats floats_abs(Floats value)
{
    return (Floats)((Ints)value & INT32_MAX);
}

LANES_FUNCTION bool ints_any(Ints value)
{
    uint64_t pairs[LANES / 2];
    memcpy(pairs, &value, sizeof pairs);
    uint64_t any = 0;
#pragma GCC unroll 4
    for (int i = 0; i < LANES / 2; i++) {
        any |= pairs[i];
    }
    return any != 0;
}
