/* A cross-section of colours, which is swept along a path or round a centre. */
#pragma once

#include "client/canvas/batch.h"

enum { BANDS_RAILS_MAX = 4 };

typedef struct {
    int rails;
    float offsets[BANDS_RAILS_MAX]; /* Of each rail, from the path or the centre. */
    Color colors[BANDS_RAILS_MAX];
} Bands;

/* A smooth line. A hairline has no solid core, and is faint rather than thinner than a pixel. */
static inline Bands bands_of_stroke(const Canvas *canvas, float width, Color color)
{
    float pixel = canvas_pixel(canvas);
    Color clear = {color.r, color.g, color.b, 0};
    if (width <= 1.7F * pixel) {
        float rim = maxf(width, pixel);
        return (Bands){3, {-rim, 0, rim}, {clear, color_fade(color, width / rim), clear}};
    }
    float core = (width - pixel) / 2;
    return (Bands){4, {-core - pixel, -core, core, core + pixel}, {clear, color, color, clear}};
}
