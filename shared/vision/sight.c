#include "shared/vision/sight.h"

#include "shared/physics/glance_avx2.h"

#if SIMD_AVX2
AVX2_FUNCTION static bool is_clear_avx2(const Terrain *terrain, Vec2 eye, Vec2 target)
{
    return glance_is_clear(terrain, terrain_wall_bits(terrain), &eye, &target);
}
#endif

bool sight_is_clear(const Terrain *terrain, Vec2 eye, Vec2 target)
{
#if SIMD_AVX2
    if (simd_has_avx2()) {
        return is_clear_avx2(terrain, eye, target);
    }
#endif
    return !terrain_ray(terrain, eye, target, RAY_SIGHT).hit;
}

bool sight_bush_hides(const Terrain *terrain, Vec2 eye, Vec2 target, float bush_reveal_m)
{
    return !vec2_within(eye, target, bush_reveal_m) && terrain_point_in_bush(terrain, target);
}

bool sight_sees(const Terrain *terrain, Cone cone, Vec2 target, float bush_reveal_m)
{
    return cone_contains(cone, target) &&
           !sight_bush_hides(terrain, cone.eye, target, bush_reveal_m) &&
           sight_is_clear(terrain, cone.eye, target);
}
