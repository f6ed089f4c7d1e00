/* What a frame is drawn on, to become one draw call. Positions are in layout units, with y down:
 * the canvas is at least 1280 by 720 of them, unless that would make text too small to read. Shapes
 * are in paint.h and text is in label.h. */
#pragma once

#include "client/canvas/atlas.h"
#include "client/canvas/batch.h"

enum { CANVAS_FULL_WIDTH = 1280, CANVAS_FULL_HEIGHT = 720 };

/* Whether a canvas of this size needs the layouts for small screens. */
static inline bool canvas_size_is_compact(Vec2 size)
{
    return size.x < CANVAS_FULL_WIDTH - 1 || size.y < CANVAS_FULL_HEIGHT - 1;
}

typedef struct Canvas Canvas;

/* `graphics` must outlive it. With no `font_path`, or one that does not open, it takes one of
 * the system's fonts. NULL if there is none. */
Canvas *canvas_create(Graphics *graphics, const char *font_path, Error *error);
void canvas_destroy(Canvas *canvas);

/* Enlarges all that is drawn, from the next frame on, as far as the window allows. */
void canvas_set_magnification(Canvas *canvas, float factor);

/* Starts a frame of one colour, at the window's present size. */
void canvas_begin(Canvas *canvas, Color background);

/* Hands the frame to the platform to draw. */
void canvas_end(Canvas *canvas);

/* Both are borrowed for the canvas's life. */
Batch *canvas_batch(Canvas *canvas);
Atlas *canvas_atlas(Canvas *canvas);

/* Of the frame so far. */
int canvas_triangle_count(const Canvas *canvas);

/* In layout units, as of the last canvas_begin. */
Vec2 canvas_size(const Canvas *canvas);

/* Where a pointer is in layout units. Both arguments are in the window's own points, which on a
 * HiDPI screen are not pixels. */
Vec2 canvas_from_window(const Canvas *canvas, Vec2 pointer, Vec2 window_size);

/* These two apply to all that is drawn after them, until the frame ends. */
void canvas_set_transform(Canvas *canvas, Transform transform);
void canvas_set_opacity(Canvas *canvas, float opacity);

/* The side of one real pixel, under the present transform. */
float canvas_pixel(const Canvas *canvas);
