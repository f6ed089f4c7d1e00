/* A watcher's field of view, before walls cut it. */
#pragma once

#include <stdbool.h>

#include "shared/math/vec2.h"

typedef struct {
    Vec2 eye;
    Vec2 facing; /* Unit length. */
    float range_m;
    float sin_half_fov, cos_half_fov; /* Kept so that a test needs no trigonometry. */
} Cone;

/* The field of view is held to between 0 and 360. */
Cone cone_make(Vec2 eye, float facing_deg, float fov_deg, float range_m);

static inline bool cone_is_full_circle(Cone cone)
{
    return cone.sin_half_fov == 0 && cone.cos_half_fov < 0;
}

/* Both limits are strict. The eye itself is inside, and a full circle has no angle limit. */
static inline bool cone_contains(Cone cone, Vec2 point)
{
    Vec2 offset = vec2_sub(point, cone.eye);
    float distance_squared = vec2_length_squared(offset);
    if (!(distance_squared < cone.range_m * cone.range_m)) {
        return false;
    }
    /* This is sin(half the field - the angle off the facing) > 0, which needs no square root. */
    Vec2 local = vec2_to_frame(offset, cone.facing);
    return local.x * cone.sin_half_fov > fabsf(local.y) * cone.cos_half_fov ||
           distance_squared == 0 || cone_is_full_circle(cone);
}

/* Whether the point is nearer than that share of the range, in any direction. */
static inline bool cone_is_near(Cone cone, float share, Vec2 point)
{
    const float near_m = cone.range_m * share;
    return vec2_distance_squared(cone.eye, point) < near_m * near_m;
}
