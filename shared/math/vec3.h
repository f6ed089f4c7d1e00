/* Points and directions with height: z is up. Double, because a flight adds up thousands of
 * ticks and must still match its closed form. */
#pragma once

#include "shared/math/vec2.h"

typedef struct {
    double x, y, z;
} Vec3;

static inline Vec3 vec3(double x, double y, double z)
{
    return (Vec3){x, y, z};
}

static inline Vec3 vec3_lift(Vec2 ground, double z)
{
    return vec3(ground.x, ground.y, z);
}

static inline Vec2 vec3_flat(Vec3 v)
{
    return vec2((float)v.x, (float)v.y);
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b)
{
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b)
{
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vec3 vec3_scale(Vec3 v, double scale)
{
    return vec3(v.x * scale, v.y * scale, v.z * scale);
}

/* a + b * scale. */
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, double scale)
{
    return vec3_add(a, vec3_scale(b, scale));
}

static inline double vec3_dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b)
{
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec3_length(Vec3 v)
{
    return sqrt(vec3_dot(v, v));
}

/* Zero stays zero. */
static inline Vec3 vec3_normalize(Vec3 v)
{
    double length = vec3_length(v);
    return length > 0 ? vec3(v.x / length, v.y / length, v.z / length) : vec3(0, 0, 0);
}

/* A launch velocity: `elevation_deg` above the ground, along `facing_deg`. */
static inline Vec3 vec3_from_angles(double length, double facing_deg, double elevation_deg)
{
    double level = length * angle_cos_precise(elevation_deg);
    return vec3(level * angle_cos_precise(facing_deg), level * angle_sin_precise(facing_deg),
                length * angle_sin_precise(elevation_deg));
}
