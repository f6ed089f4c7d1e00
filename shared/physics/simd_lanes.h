/* Four numbers at once, on any processor. gcc and clang turn the operators on these types into
 * SSE2, NEON or WebAssembly's SIMD, and each lane rounds exactly as a plain float does. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "shared/math/vec2.h"

#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

/* For the parts of a hot loop, whose values must stay in registers. */
#define KERNEL_INLINE __attribute__((always_inline)) static inline

enum { LANES = 4 };

typedef float FloatLanes __attribute__((vector_size(LANES * sizeof(float))));
/* A comparison gives one of these, with -1 for true and 0 for false. */
typedef int32_t IntLanes __attribute__((vector_size(LANES * sizeof(int32_t))));

typedef struct {
    FloatLanes x, y;
} PointLanes;

static inline FloatLanes lanes_of(float value)
{
    return (FloatLanes){value, value, value, value};
}

static inline FloatLanes lanes_load(const float *values)
{
    FloatLanes lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

/* The x and y of one point, then of the other. Each is moved as one word. */
static inline FloatLanes lanes_of_pair(const Vec2 *a, const Vec2 *b)
{
    typedef double Words __attribute__((vector_size(sizeof(FloatLanes))));
    double first;
    double second;
    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    return (FloatLanes)(Words){first, second};
}

static inline PointLanes lanes_of_points(const Vec2 *a, const Vec2 *b, const Vec2 *c, const Vec2 *d)
{
    const FloatLanes ab = lanes_of_pair(a, b);
    const FloatLanes cd = lanes_of_pair(c, d);
    return (PointLanes){{ab[0], ab[2], cd[0], cd[2]}, {ab[1], ab[3], cd[1], cd[3]}};
}

static inline FloatLanes lanes_abs(FloatLanes values)
{
    return (FloatLanes)((IntLanes)values & INT32_MAX);
}

/* Toward zero. Each must fit an int. */
static inline IntLanes lanes_truncate(FloatLanes values)
{
    return __builtin_convertvector(values, IntLanes);
}

static inline FloatLanes lanes_to_float(IntLanes values)
{
    return __builtin_convertvector(values, FloatLanes);
}

/* As minf and maxf: a NaN on either side gives `b`. */
static inline FloatLanes lanes_min(FloatLanes a, FloatLanes b)
{
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#elif defined(__wasm_simd128__)
    return (FloatLanes)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
    return (FloatLanes)(((IntLanes)a & (a < b)) | ((IntLanes)b & ~(a < b)));
#endif
}

static inline FloatLanes lanes_max(FloatLanes a, FloatLanes b)
{
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#elif defined(__wasm_simd128__)
    return (FloatLanes)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
    return (FloatLanes)(((IntLanes)a & (a > b)) | ((IntLanes)b & ~(a > b)));
#endif
}

static inline FloatLanes lanes_clamp(FloatLanes values, float low, float high)
{
    return lanes_min(lanes_max(values, lanes_of(low)), lanes_of(high));
}

/* As floor_to_int. */
static inline IntLanes lanes_floor(FloatLanes values)
{
    const FloatLanes bounded = lanes_clamp(values, -0x1p30F, 0x1p30F);
    const IntLanes truncated = lanes_truncate(bounded);
    return truncated + (bounded < lanes_to_float(truncated));
}

/* A bit for each lane in which a comparison holds. */
static inline unsigned lanes_bits(IntLanes truths)
{
#ifdef __SSE2__
    return (unsigned)_mm_movemask_ps((FloatLanes)truths);
#elif defined(__wasm_simd128__)
    return wasm_i32x4_bitmask((v128_t)truths);
#else
    const IntLanes bits = truths & (IntLanes){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

/* A bit for each byte that is all ones. The others are zero. */
static inline unsigned lanes_byte_bits(IntLanes bytes)
{
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8((__m128i)bytes);
#elif defined(__wasm_simd128__)
    return wasm_i8x16_bitmask((v128_t)bytes);
#else
    /* The product adds up each half's eight bytes in its last. */
    typedef uint64_t Halves __attribute__((vector_size(sizeof(IntLanes))));
    const Halves bits = (Halves)bytes & 0x8040201008040201U;
    return (unsigned)(bits[0] * 0x0101010101010101U >> 56 |
                      bits[1] * 0x0101010101010101U >> 56 << 8);
#endif
}

/* The bits of the first `count` lanes, or of all if that is more. It is not negative. */
static inline unsigned lanes_first(int count)
{
    static const uint8_t BITS[LANES + 1] = {0, 1, 3, 7, 15};
    return BITS[count < LANES ? count : LANES];
}

/* Writes `first` plus the number of each lane whose bit is set, and returns how many those are. It
 * needs room for all the lanes. */
static inline int lanes_list(unsigned bits, int first, int *list)
{
    static const IntLanes SET[1 << LANES] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t COUNTS[1 << LANES] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const IntLanes numbers = SET[bits] + first;
    memcpy(list, &numbers, sizeof numbers);
    return COUNTS[bits];
}

/* Turns each count into the total up to and with it, and writes the whole total after them. There
 * are whole lanes of them. */
static inline void lanes_add_up(int *counts, int length)
{
    IntLanes total = {0};
    for (int i = 0; i < length; i += LANES) {
        IntLanes sums;
        memcpy(&sums, &counts[i], sizeof sums);
        sums += (IntLanes){0, sums[0], sums[1], sums[2]};
        sums += (IntLanes){0, 0, sums[0], sums[1]};
        sums += total;
        memcpy(&counts[i], &sums, sizeof sums);
        total = (IntLanes){sums[3], sums[3], sums[3], sums[3]};
    }
    counts[length] = total[0];
}

/* A bit for each of 64 bytes that is not zero. */
static inline uint64_t lanes_nonzero_bytes(const uint8_t *bytes)
{
    typedef uint8_t Bytes __attribute__((vector_size(sizeof(IntLanes))));
    uint64_t zeros = 0;
    for (int i = 0; i < 64; i += (int)sizeof(Bytes)) {
        Bytes some;
        memcpy(&some, &bytes[i], sizeof some);
        zeros |= (uint64_t)lanes_byte_bits((IntLanes)(some == 0)) << i;
    }
    return ~zeros;
}
