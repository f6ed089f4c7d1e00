#include "shared/vision/sight.h"

#include "shared/physics/los_fast_path.h"

KERNEL_INLINE bool is_clear(const Terrain *terrain, Vec2 eye, Vec2 target, LosKernel *kernel)
{
    const WallBits *bits = terrain_wall_bits(terrain);
    const LosLines line = los_lines(bits, (PointLanes){lanes_of(eye.x), lanes_of(eye.y)},
                                    (PointLanes){lanes_of(target.x), lanes_of(target.y)});
    const LosVerdict verdict = kernel(bits, &line, 0);
    return verdict == LOS_UNSURE ? los_settle(terrain, &line, 0, eye, target)
                                 : verdict == LOS_CLEAR;
}

#if SIMD_AVX2
AVX2_FUNCTION static bool is_clear_avx2(const Terrain *terrain, Vec2 eye, Vec2 target)
{
    return is_clear(terrain, eye, target, los_avx2);
}
#endif

bool sight_is_clear(const Terrain *terrain, Vec2 eye, Vec2 target)
{
#if SIMD_AVX2
    if (simd_has_avx2()) {
        return is_clear_avx2(terrain, eye, target);
    }
#endif
    return is_clear(terrain, eye, target, los_portable);
}

bool sight_bush_hides(const Terrain *terrain, Vec2 eye, Vec2 target, float bush_reveal_m)
{
    return !vec2_within(eye, target, bush_reveal_m) && terrain_point_in_bush(terrain, target);
}
