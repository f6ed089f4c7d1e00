/* The mode's goal as a round begins, and a line for each triumph after that. */
#include "client/hud/hud_context.h"
#include "client/hud/widgets.h"

#define GOAL_S 3.0F
#define TOAST_S 2.4F

static void draw_goal(const HudContext *sheet, float opacity)
{
    Canvas *canvas = sheet->canvas;
    const View *view = sheet->view;
    Rect area = sheet->layout.banner;
    float x = rect_centre(area).x;
    LabelStyle goal = {16, PALETTE_TEXT, ALIGN_CENTRE, .max_width = area.width};
    canvas_set_opacity(canvas, opacity);
    widget_shade(canvas, (Rect){area.x - 180, area.y - 18, area.width + 360, area.height + 52},
                 0.72F);
    label_draw(canvas, vec2(x, area.y + 26),
               (LabelStyle){36, PALETTE_GOLD, ALIGN_CENTRE, .bold = true, .tracking = 6},
               widget_mode_title(view->round.mode));
    float height =
        label_draw_wrapped(canvas, vec2(x, area.y + 64), goal, mode_goal(view->round.mode));
    int left_s = widget_seconds_left(view);
    if (view->round.phase == PHASE_WARMUP && left_s > 0) {
        label_print(canvas, vec2(x, area.y + 68 + height),
                    widget_heading(PALETTE_ACCENT, ALIGN_CENTRE), "STARTS IN %d", left_s);
    }
    canvas_set_opacity(canvas, 1);
}

static void draw_toast(const HudContext *sheet, const Toast *toast)
{
    Rect area = sheet->layout.banner;
    Vec2 at = vec2(rect_centre(area).x, area.y + 34 - 10 * ease_out(toast->age_s * 4));
    canvas_set_opacity(sheet->canvas, ease_lifetime(toast->age_s, TOAST_S));
    widget_shade(sheet->canvas, rect_around(at, area.width + 60, 52), 0.6F);
    label_draw(sheet->canvas, at,
               (LabelStyle){22, toast->color, ALIGN_CENTRE, .bold = true, .max_width = area.width},
               toast->text);
    canvas_set_opacity(sheet->canvas, 1);
}

void banner_draw(const HudContext *sheet)
{
    const HudLog *journal = sheet->journal;
    bool has_rounds = sheet->view->round.mode != MODE_RANGE;
    if (has_rounds && sheet->view->round.phase == PHASE_WARMUP) {
        draw_goal(sheet, 1);
    } else if (journal->toast.age_s < TOAST_S) {
        draw_toast(sheet, &journal->toast);
    } else if (has_rounds && journal->phase_s < GOAL_S) {
        draw_goal(sheet, 2 * (GOAL_S - journal->phase_s));
    }
}
