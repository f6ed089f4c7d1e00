/* Who saw or hit the viewer, and when they will be back. */
#include "client/hud/hud_context.h"
#include "client/hud/widgets.h"

#define FADE_IN_S 0.4F
#define JUST_DIED_S 600.0F

static void draw_return(const HudContext *sheet, Vec2 at)
{
    LabelStyle style = {15, PALETTE_ACCENT, ALIGN_CENTRE, .bold = true};
    int left_s = floor_to_int(ceilf((float)sheet->view->own.respawn_ticks / TICK_HZ));
    if (sheet->body == NULL) {
        label_print(sheet->canvas, at, style, "Back in %d", max_int(left_s, 1));
    } else if (sheet->body->progress > 0) {
        panel_draw_bar(sheet->canvas, rect_around(at, 240, 8), sheet->body->progress, PALETTE_GOOD);
    } else {
        label_print(sheet->canvas, at, style, "A teammate can revive you, or you are back in %d",
                    max_int(left_s, 1));
    }
}

void death_draw(const HudContext *sheet)
{
    Canvas *canvas = sheet->canvas;
    const HudLog *journal = sheet->journal;
    if (journal->since_death_s > JUST_DIED_S) {
        return;
    }
    Vec2 centre = vec2(sheet->screen.x / 2, sheet->screen.y - 130);
    bool was_seen = journal->seen_by[0] != '\0';
    canvas_set_opacity(canvas, journal->since_death_s / FADE_IN_S);
    paint_rect(canvas, (Rect){0, 0, sheet->screen.x, sheet->screen.y},
               color_fade(COLOR_HEX(0x2A0612), 0.35F));
    widget_shade(canvas, rect_around(centre, 900, 190), 0.8F);
    icon_draw(canvas, icon_skull, vec2(centre.x, centre.y - 50), 17, PALETTE_DANGER);
    label_draw(canvas, vec2(centre.x, centre.y - (was_seen ? 10 : 2)),
               (LabelStyle){26, PALETTE_TEXT, ALIGN_CENTRE, .bold = true, .max_width = 620},
               journal->death_cause);
    label_draw(canvas, vec2(centre.x, centre.y + 22),
               (LabelStyle){15, PALETTE_TEXT_DIM, .align = ALIGN_CENTRE}, journal->seen_by);
    draw_return(sheet, vec2(centre.x, centre.y + (was_seen ? 52 : 38)));
    canvas_set_opacity(canvas, 1);
}
