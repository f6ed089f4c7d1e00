#include "client/render/panel.h"

#include "client/render/palette.h"

void panel_draw(Canvas *canvas, Rect rect)
{
    const float radius = 10;
    paint_box(canvas, rect, radius, color_fade(PALETTE_PANEL, 0.94F));
    paint_box_outline(canvas, rect, radius, 1, color_fade(PALETTE_PANEL_EDGE, 0.8F));
}

void panel_draw_bar(Canvas *canvas, Rect rect, float fraction, Color color)
{
    paint_box(canvas, rect, rect.height / 2, color_fade(PALETTE_PANEL_EDGE, 0.6F));
    rect.width *= clampf(fraction, 0, 1);
    paint_box(canvas, rect, rect.height / 2, color);
}
