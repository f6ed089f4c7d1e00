/* Shapes on the canvas. Edges are smoothed over one pixel, and angles are in degrees. */
#pragma once

#include "client/canvas/canvas.h"
#include "client/canvas/rect.h"
#include "shared/math/fan.h"

enum { PAINT_POINTS_MAX = 256, POSE_POINTS_MAX = 24 };

/* These two have hard edges, so that neighbours meet without a seam. */
void paint_rect(Canvas *canvas, Rect rect, Color color);
void paint_gradient(Canvas *canvas, Rect rect, Color top, Color bottom);

/* With rounded corners. */
void paint_box(Canvas *canvas, Rect rect, float radius, Color color);
void paint_box_outline(Canvas *canvas, Rect rect, float radius, float width, Color color);

void paint_disc(Canvas *canvas, Vec2 centre, float radius, Color color);
void paint_ring(Canvas *canvas, Vec2 centre, float radius, float width, Color color);
void paint_arc(Canvas *canvas, Vec2 centre, float radius, float width, float from_deg,
               float sweep_deg, Color color);
void paint_dashed_ring(Canvas *canvas, Vec2 centre, float radius, float width, int dashes,
                       float turn_deg, Color color);

/* A band that shades from one colour at its inner radius to another at its outer. */
void paint_halo(Canvas *canvas, Vec2 centre, float inner_radius, float outer_radius, Color inner,
                Color outer);

/* Light that fades to nothing at the radius. */
void paint_glow(Canvas *canvas, Vec2 centre, float radius, Color color);

void paint_line(Canvas *canvas, Vec2 from, Vec2 to, float width, Color color);

/* A line that fades in from its tail to its head. */
void paint_streak(Canvas *canvas, Vec2 tail, Vec2 head, float width, Color color);

void paint_path(Canvas *canvas, const Vec2 *points, int count, float width, Color color);
void paint_loop(Canvas *canvas, const Vec2 *points, int count, float width, Color color);

/* In either winding, of at most PAINT_POINTS_MAX corners, all in sight of the first. */
void paint_polygon(Canvas *canvas, const Vec2 *points, int count, Color color);

/* The same, with an edge that fades over `blur`. */
void paint_soft_polygon(Canvas *canvas, const Vec2 *points, int count, float blur, Color color);

/* The light's colour at one distance from the eye. */
typedef struct {
    float radius_m;
    Color color;
} FanStop;

/* Shades from `inner` at the eye through `middle` to `outer`, and stops at outer's radius. */
void fan_fill(Canvas *canvas, Fan fan, Color inner, FanStop middle, FanStop outer);

/* Whether two neighbouring points lie on one ray, so that the side between them is the edge of a
 * shadow, and not a wall or the end of the range. */
bool fan_is_shadow_edge(Fan fan, int first);

/* For drawing in a thing's own frame, where x is forward. */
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
