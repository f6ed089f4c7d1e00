/* AVX2 code is compiled into every x86-64 build, and chosen at run time. It only ever stands in
 * for portable code that gives the same answers. */
#pragma once

#include <stdbool.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define SIMD_AVX2 1
#define AVX2_FUNCTION __attribute__((target("avx2,bmi,bmi2")))
#else
#define SIMD_AVX2 0
#endif

static inline bool simd_has_avx2(void)
{
#if SIMD_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}
