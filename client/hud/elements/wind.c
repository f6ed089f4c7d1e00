/* Which way the wind blows, and how hard. */
#include "client/hud/hud_context.h"
#include "client/hud/widgets.h"

#define CALM_M_S2 0.05F

void wind_draw(const HudContext *sheet)
{
    Canvas *canvas = sheet->canvas;
    Rect area = sheet->layout.wind;
    Vec2 wind = sheet->view->round.wind;
    float strength = vec2_length(wind);
    float middle = rect_centre(area).y;
    Vec2 right = vec2(area.x + area.width - 12, middle);
    LabelStyle style = {13, PALETTE_TEXT, ALIGN_RIGHT, .bold = true};
    panel_draw(canvas, area);
    label_draw(canvas, vec2(area.x + 12, middle), widget_heading(PALETTE_TEXT_DIM, ALIGN_LEFT),
               "WIND");
    if (strength < CALM_M_S2) {
        label_draw(canvas, right, style, "calm");
        return;
    }
    label_print(canvas, right, style, "%.1f m/s\u00B2", (double)strength);
    Vec2 way = vec2_normalize(wind);
    Vec2 centre = vec2(area.x + 68, middle);
    paint_line(canvas, vec2_add_scaled(centre, way, -10), vec2_add_scaled(centre, way, 5), 2,
               PALETTE_ACCENT);
    icon_draw_pointer(canvas, vec2_add_scaled(centre, way, 5), way, 6, PALETTE_ACCENT);
}
