/* Shapes on the canvas. Edges are smoothed over one pixel, and angles are in degrees. */
#pragma once

#include "client/canvas/canvas.h"
#include "client/canvas/rect.h"

enum { PAINT_POINTS_MAX = 256 };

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
