#include "shared/vision/cone.h"

#include "shared/math/scalar.h"

Cone cone_make(Vec2 eye, float facing_deg, float fov_deg, float range_m)
{
    float half_fov_deg = clampf(fov_deg, 0, 360) / 2;
    return (Cone){
        .eye = eye,
        .facing = vec2_from_angle(1, facing_deg),
        .range_m = maxf(range_m, 0),
        .sin_half_fov = angle_sin(half_fov_deg),
        .cos_half_fov = angle_cos(half_fov_deg),
    };
}
