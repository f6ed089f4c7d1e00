/* The viewer's health, and what the last blow cost. */
#include "client/hud/hud_context.h"

void health_draw(const HudContext *sheet)
{
    Canvas *canvas = sheet->canvas;
    Rect area = sheet->layout.health;
    float full = sheet->view->tuning->player_health;
    float share = (float)sheet->body->health / full;
    Color color = share > 0.6F ? PALETTE_GOOD : share > 0.3F ? PALETTE_WARNING : PALETTE_DANGER;
    float middle = rect_centre(area).y;
    panel_draw(canvas, area);
    icon_draw(canvas, icon_cross, vec2(area.x + 14, middle), 6, color);

    Rect bar = {area.x + 26, middle - 4, area.width - 68, 8};
    panel_draw_bar(canvas, bar, sheet->journal->lagging_health / full, PALETTE_TEXT);
    bar.width *= clampf(share, 0, 1);
    paint_box(canvas, bar, bar.height / 2, color);
    label_print(canvas, vec2(area.x + area.width - 22, middle),
                (LabelStyle){13, PALETTE_TEXT, ALIGN_CENTRE, .bold = true}, "%d",
                sheet->body->health);
}
