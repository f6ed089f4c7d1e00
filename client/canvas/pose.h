/* Drawing in a thing's own frame, where x is forward. */
#pragma once

#include "client/canvas/paint.h"
#include "shared/base/memory.h"

enum { POSE_POINTS_MAX = 24 };

typedef struct {
    Canvas *canvas;
    Vec2 origin;
    Vec2 axis; /* Forward. Its length is the scale. */
    float scale;
} Pose;

/* Stands for the two arguments `points, count`. */
#define POINTS(...) (const Vec2[]){__VA_ARGS__}, COUNT_OF(((const Vec2[]){__VA_ARGS__}))

static inline Pose pose_make(Canvas *canvas, Vec2 origin, float facing_deg, float scale)
{
    return (Pose){canvas, origin, vec2_from_angle(scale, facing_deg), scale};
}

static inline Pose pose_resized(Pose pose, float growth)
{
    pose.axis = vec2_scale(pose.axis, growth);
    pose.scale *= growth;
    return pose;
}

static inline Vec2 pose_at(Pose pose, float forward, float right)
{
    return vec2_add(pose.origin, vec2_from_frame(vec2(forward, right), pose.axis));
}

void pose_disc(Pose pose, float forward, float right, float radius, Color color);
void pose_polygon(Pose pose, const Vec2 *points, int count, Color color);
void pose_path(Pose pose, const Vec2 *points, int count, float width, Color color);
void pose_loop(Pose pose, const Vec2 *points, int count, float width, Color color);
