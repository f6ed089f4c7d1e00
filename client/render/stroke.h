/* The cross-section of a smooth line, shared by straight and round strokes. */
#pragma once

#include "client/render/batch.h"

typedef struct {
    int rails; /* Corners across the line: three for a hairline, otherwise four. */
    float core, rim;
    Color color;
} Stroke;

static inline Stroke stroke_make(const Canvas *canvas, float width, Color color)
{
    float pixel = canvas_pixel(canvas);
    if (width <= 1.5F * pixel) {
        float rim = maxf(width, pixel);
        return (Stroke){3, 0, rim, color_fade(color, width / rim)};
    }
    return (Stroke){4, (width - pixel) / 2, (width + pixel) / 2, color};
}

/* Adds one rung of the line's ladder. */
static inline void stroke_rung(Canvas *canvas, Stroke stroke, Vec2 point, Vec2 normal)
{
    Color clear = {stroke.color.r, stroke.color.g, stroke.color.b, 0};
    batch_corner(canvas, vec2_add_scaled(point, normal, -stroke.rim), clear);
    batch_corner(canvas, vec2_add_scaled(point, normal, -stroke.core), stroke.color);
    if (stroke.rails == 4) {
        batch_corner(canvas, vec2_add_scaled(point, normal, stroke.core), stroke.color);
    }
    batch_corner(canvas, vec2_add_scaled(point, normal, stroke.rim), clear);
}
