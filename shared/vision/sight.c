#include "shared/vision/sight.h"

#include "shared/vision/sight_path.h"

bool sight_is_clear(const Terrain *terrain, Vec2 eye, Vec2 target)
{
    return simd_has_avx2() ? sight_avx2.is_clear(terrain, eye, target)
                           : sight_portable.is_clear(terrain, eye, target);
}

bool sight_bush_hides(const Terrain *terrain, Vec2 eye, Vec2 target, float bush_reveal_m)
{
    return !vec2_within(eye, target, bush_reveal_m) && terrain_point_in_bush(terrain, target);
}
