/* The widest vectors of the instruction set that a file is compiled for: eight lanes with AVX2, and
 * otherwise four, which are SSE2, NEON, WebAssembly's SIMD or plain floats. A kernel written in
 * these gives the same answers at either width. */
#pragma once

#include "shared/physics/simd_lanes.h"

#ifdef __AVX2__
#include <immintrin.h>
enum { WIDE = 2 * LANES };
#define WIDE_STEPS             \
    {                          \
        0, 1, 2, 3, 4, 5, 6, 7 \
    }
#else
enum { WIDE = LANES };
#define WIDE_STEPS \
    {              \
        0, 1, 2, 3 \
    }
#endif

typedef float FloatWide __attribute__((vector_size(WIDE * sizeof(float))));
/* A comparison gives one of these, with -1 for true and 0 for false. */
typedef int32_t IntWide __attribute__((vector_size(WIDE * sizeof(int32_t))));
typedef uint32_t BitsWide __attribute__((vector_size(WIDE * sizeof(uint32_t))));

typedef struct {
    FloatWide x, y;
} PointWide;

/* Four neighbouring floats of each of WIDE records. */
typedef struct {
    FloatWide field[LANES];
} WideFields;

KERNEL_INLINE FloatWide wide_of(float value)
{
#ifdef __AVX2__
    return _mm256_set1_ps(value);
#else
    return lanes_of(value);
#endif
}

/* One lane in all of them. Read as a float, it is spread by the load itself. */
KERNEL_INLINE IntWide wide_of_word(const IntWide *words, int lane)
{
    float word;
    memcpy(&word, (const int32_t *)words + lane, sizeof word);
    return (IntWide)wide_of(word);
}

/* Four floats, in the first four lanes and again in any others. */
KERNEL_INLINE FloatWide wide_repeat(const float *values)
{
#ifdef __AVX2__
    return _mm256_loadu2_m128(values, values);
#else
    return lanes_load(values);
#endif
}

KERNEL_INLINE BitsWide wide_load_bits(const uint32_t *words)
{
    BitsWide bits;
    memcpy(&bits, words, sizeof bits);
    return bits;
}

/* Lane i is the record at `base` plus indices[i] times `scale` bytes. Quicker than a gather
 * instruction. */
KERNEL_INLINE WideFields wide_transpose(const void *base, const uint32_t *indices, size_t scale)
{
    FloatWide rows[LANES];
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i++) {
        const float *low = (const float *)((const char *)base + indices[i] * scale);
#ifdef __AVX2__
        rows[i] = _mm256_loadu2_m128(
            (const float *)((const char *)base + indices[i + LANES] * scale), low);
#else
        rows[i] = lanes_load(low);
#endif
    }
#ifdef __AVX2__
    const FloatWide a = _mm256_unpacklo_ps(rows[0], rows[1]);
    const FloatWide b = _mm256_unpacklo_ps(rows[2], rows[3]);
    const FloatWide c = _mm256_unpackhi_ps(rows[0], rows[1]);
    const FloatWide d = _mm256_unpackhi_ps(rows[2], rows[3]);
    return (WideFields){{_mm256_shuffle_ps(a, b, 0x44), _mm256_shuffle_ps(a, b, 0xEE),
                         _mm256_shuffle_ps(c, d, 0x44), _mm256_shuffle_ps(c, d, 0xEE)}};
#elif defined(__SSE2__)
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
    return (WideFields){{rows[0], rows[1], rows[2], rows[3]}};
#else
    const FloatWide a = {rows[0][0], rows[1][0], rows[0][1], rows[1][1]};
    const FloatWide b = {rows[2][0], rows[3][0], rows[2][1], rows[3][1]};
    const FloatWide c = {rows[0][2], rows[1][2], rows[0][3], rows[1][3]};
    const FloatWide d = {rows[2][2], rows[3][2], rows[2][3], rows[3][3]};
    return (WideFields){{{a[0], a[1], b[0], b[1]},
                         {a[2], a[3], b[2], b[3]},
                         {c[0], c[1], d[0], d[1]},
                         {c[2], c[3], d[2], d[3]}}};
#endif
}

/* wide_transpose, for records that follow one another. */
KERNEL_INLINE WideFields wide_transpose_array(const void *first, uint32_t stride)
{
    static const uint32_t STEPS[WIDE] = WIDE_STEPS;
    return wide_transpose(first, STEPS, stride);
}

KERNEL_INLINE FloatWide wide_abs(FloatWide values)
{
    return (FloatWide)((IntWide)values & INT32_MAX);
}

/* Toward zero. Each must fit an int. */
KERNEL_INLINE IntWide wide_truncate(FloatWide values)
{
    return __builtin_convertvector(values, IntWide);
}

KERNEL_INLINE FloatWide wide_to_float(IntWide values)
{
    return __builtin_convertvector(values, FloatWide);
}

/* Zero where the comparison fails. */
KERNEL_INLINE FloatWide wide_keep(FloatWide values, IntWide truths)
{
    return (FloatWide)((IntWide)values & truths);
}

KERNEL_INLINE FloatWide wide_choose(IntWide truths, FloatWide yes, FloatWide no)
{
#ifdef __AVX2__
    return _mm256_blendv_ps(no, yes, (FloatWide)truths);
#else
    return (FloatWide)(((IntWide)yes & truths) | ((IntWide)no & ~truths));
#endif
}

/* As minf and maxf: a NaN on either side gives `b`. */
KERNEL_INLINE FloatWide wide_min(FloatWide a, FloatWide b)
{
#ifdef __AVX2__
    return _mm256_min_ps(a, b);
#else
    return lanes_min(a, b);
#endif
}

KERNEL_INLINE FloatWide wide_max(FloatWide a, FloatWide b)
{
#ifdef __AVX2__
    return _mm256_max_ps(a, b);
#else
    return lanes_max(a, b);
#endif
}

/* A NaN becomes `low`. */
KERNEL_INLINE FloatWide wide_clamp(FloatWide values, FloatWide low, FloatWide high)
{
    return wide_min(wide_max(values, low), high);
}

/* A bit for each lane in which a comparison holds. */
KERNEL_INLINE unsigned wide_bits(IntWide truths)
{
#ifdef __AVX2__
    return (unsigned)_mm256_movemask_ps((FloatWide)truths);
#else
    return lanes_bits(truths);
#endif
}

/* The number of the lowest bit that is set. With none, it is 63 or 64. */
KERNEL_INLINE int wide_first_bit(uint64_t bits)
{
#if defined(__AVX2__) && defined(__BMI__)
    return (int)_tzcnt_u64(bits);
#else
    return __builtin_ctzll(bits | UINT64_C(1) << 63);
#endif
}

/* As lanes_list. */
KERNEL_INLINE int wide_list(unsigned bits, int first, int *list)
{
    const int count = lanes_list(bits & lanes_first(LANES), first, list);
    return (int)WIDE == LANES ? count
                              : count + lanes_list(bits >> LANES, first + LANES, &list[count]);
}

/* A bit for each byte that is all ones. The others are zero. */
KERNEL_INLINE uint32_t wide_byte_bits(BitsWide bytes)
{
#ifdef __AVX2__
    return (uint32_t)_mm256_movemask_epi8((__m256i)bytes);
#else
    return lanes_byte_bits((IntLanes)bytes);
#endif
}

/* Whether the two have a bit in common. */
KERNEL_INLINE bool wide_meet(BitsWide a, BitsWide b)
{
#ifdef __AVX2__
    return !_mm256_testz_si256((__m256i)a, (__m256i)b);
#else
    return lanes_bits((a & b) == 0) != lanes_first(LANES);
#endif
}

enum { WIDE_BIT_MAX = 30 };

/* The bits from `first` to `last`, which are rounded toward zero. A lane in which either is not
 * from 0 to WIDE_BIT_MAX, or `first` is more than one past `last`, gets a meaningless answer. */
KERNEL_INLINE BitsWide wide_bit_range(FloatWide first, FloatWide last)
{
#ifdef __AVX2__
    return (BitsWide)_mm256_andnot_si256(
        _mm256_sllv_epi32(_mm256_set1_epi32(-2), _mm256_cvttps_epi32(last)),
        _mm256_sllv_epi32(_mm256_set1_epi32(-1), _mm256_cvttps_epi32(first)));
#else
    /* SSE2 and WebAssembly cannot shift each lane by its own count, but an exponent does. */
    const IntWide low = wide_truncate(lanes_clamp(first, 0, WIDE_BIT_MAX));
    const IntWide high = wide_truncate(lanes_clamp(last, 0, WIDE_BIT_MAX));
    return 2 * (BitsWide)wide_truncate((FloatWide)((high + 127) << 23)) -
           (BitsWide)wide_truncate((FloatWide)((low + 127) << 23));
#endif
}
