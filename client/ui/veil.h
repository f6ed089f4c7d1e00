/* Night drawn over the whole screen. */
#pragma once

#include "client/canvas/paint.h"
#include "client/render/palette.h"

static inline void veil_draw(Canvas *canvas, float opacity)
{
    Vec2 screen = canvas_size(canvas);
    paint_rect(canvas, (Rect){0, 0, screen.x, screen.y}, color_fade(PALETTE_NIGHT, opacity));
}
