/* The standings, while their button is held. */
#include "client/hud/hud_context.h"
#include "client/hud/widgets.h"

#define TITLE_HEIGHT 44.0F

void scoreboard_draw(const HudContext *sheet)
{
    Canvas *canvas = sheet->canvas;
    const View *view = sheet->view;
    Rect area = sheet->layout.scoreboard;
    Rect title = {area.x, area.y, area.width, TITLE_HEIGHT};
    float y = rect_centre(title).y;
    panel_draw(canvas, title);
    float width = label_draw(canvas, vec2(area.x + 18, y),
                             (LabelStyle){17, PALETTE_GOLD, .bold = true, .tracking = 2},
                             widget_mode_title(view->round.mode));
    label_draw(canvas, vec2(area.x + width + 32, y),
               (LabelStyle){15, PALETTE_TEXT, .max_width = 280}, view->map->name);
    if (view->round.mode != MODE_RANGE) {
        label_print(canvas, vec2(area.x + area.width - 18, y),
                    (LabelStyle){13, PALETTE_TEXT_DIM, .align = ALIGN_RIGHT}, "Round %d, goal %d",
                    view->round.number, view->round.goal);
    }
    area.y += TITLE_HEIGHT + 6;
    area.height -= TITLE_HEIGHT + 6;
    standings_draw(sheet, area, false);
}
