/* Points and directions on the ground, in metres: x right, y down. */
#pragma once

#include <math.h>
#include <stdbool.h>

#include "shared/math/angle.h"

typedef struct {
    float x, y;
} Vec2;

static inline Vec2 vec2(float x, float y)
{
    return (Vec2){x, y};
}

static inline bool vec2_equal(Vec2 a, Vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* An order with no meaning, for settling ties the same way every time. */
static inline bool vec2_precedes(Vec2 a, Vec2 b)
{
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b)
{
    return vec2(a.x + b.x, a.y + b.y);
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b)
{
    return vec2(a.x - b.x, a.y - b.y);
}

static inline Vec2 vec2_scale(Vec2 v, float scale)
{
    return vec2(v.x * scale, v.y * scale);
}

/* a + b * scale. */
static inline Vec2 vec2_add_scaled(Vec2 a, Vec2 b, float scale)
{
    return vec2_add(a, vec2_scale(b, scale));
}

static inline float vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when the short turn from a to b is toward greater angles. */
static inline float vec2_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float vec2_length_squared(Vec2 v)
{
    return vec2_dot(v, v);
}

static inline float vec2_length(Vec2 v)
{
    return sqrtf(vec2_length_squared(v));
}

static inline float vec2_distance_squared(Vec2 a, Vec2 b)
{
    return vec2_length_squared(vec2_sub(b, a));
}

static inline float vec2_distance(Vec2 a, Vec2 b)
{
    return vec2_length(vec2_sub(b, a));
}

/* No further apart than `distance`. */
static inline bool vec2_within(Vec2 a, Vec2 b, float distance)
{
    return vec2_distance_squared(a, b) <= distance * distance;
}

/* Zero stays zero. */
static inline Vec2 vec2_normalize(Vec2 v)
{
    float length = vec2_length(v);
    return length > 0 ? vec2(v.x / length, v.y / length) : vec2(0, 0);
}

/* Of unit length, or zero if the points are the same. */
static inline Vec2 vec2_direction(Vec2 from, Vec2 to)
{
    return vec2_normalize(vec2_sub(to, from));
}

static inline Vec2 vec2_lerp(Vec2 from, Vec2 to, float fraction)
{
    return vec2_add_scaled(from, vec2_sub(to, from), fraction);
}

/* Turned by +90 degrees. */
static inline Vec2 vec2_perp(Vec2 v)
{
    return vec2(-v.y, v.x);
}

static inline Vec2 vec2_limit(Vec2 v, float max_length)
{
    float length = vec2_length(v);
    return length > max_length ? vec2_scale(vec2_normalize(v), max_length) : v;
}

static inline Vec2 vec2_from_angle(float length, float degrees)
{
    SinCos direction = angle_sin_cos(degrees);
    return vec2(length * direction.cos, length * direction.sin);
}

static inline float vec2_angle(Vec2 v)
{
    return angle_atan2(v.y, v.x);
}

/* Out of a frame whose x axis is the unit vector `axis`. */
static inline Vec2 vec2_from_frame(Vec2 local, Vec2 axis)
{
    return vec2_add_scaled(vec2_scale(axis, local.x), vec2_perp(axis), local.y);
}

/* Into that frame. */
static inline Vec2 vec2_to_frame(Vec2 v, Vec2 axis)
{
    return vec2(vec2_dot(axis, v), vec2_cross(axis, v));
}

static inline Vec2 vec2_rotate(Vec2 v, float degrees)
{
    return vec2_from_frame(v, vec2_from_angle(1, degrees));
}

/* In (-180, 180]. */
static inline float vec2_signed_angle(Vec2 from, Vec2 to)
{
    return vec2_angle(vec2_to_frame(to, from));
}

/* Where a point fixed to a body is. The offset's x is forward. */
static inline Vec2 vec2_mount(Vec2 origin, float facing_deg, Vec2 offset)
{
    return vec2_add(origin, vec2_rotate(offset, facing_deg));
}
