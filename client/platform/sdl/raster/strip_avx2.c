#include "client/platform/sdl/raster/strip.h"

#if SIMD_AVX2
#define LANES_AVX2
#include "client/platform/sdl/raster/strip_kernel.h"

AVX2_FUNCTION void strip_fill_avx2(const Strip *strip)
{
    fill_strip(strip);
}
#endif
