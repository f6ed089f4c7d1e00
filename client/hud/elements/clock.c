/* The time left, and how near the round is to being won. */
#include "client/hud/hud_context.h"
#include "client/hud/ranking.h"
#include "client/hud/widgets.h"
#include "shared/base/memory.h"

enum { HURRY_S = 30, GEMS_SHOWN_MAX = 8 };

#define ALARM_S 2.0F
#define TIME_WIDTH 84.0F
#define SIDE_WIDTH 104.0F
#define GEM_PITCH 24.0F

static void draw_time(const HudContext *sheet, Vec2 centre)
{
    int left_s = widget_seconds_left(sheet->view);
    if (sheet->view->round.phase != PHASE_PLAY || left_s < 0) {
        label_draw(sheet->canvas, centre, widget_heading(PALETTE_ACCENT, ALIGN_CENTRE),
                   sheet->view->round.phase == PHASE_WARMUP ? "WARM-UP" : "WAITING");
        return;
    }
    Color color =
        left_s <= HURRY_S || sheet->journal->since_alarm_s < ALARM_S
            ? color_mix(PALETTE_DANGER, PALETTE_TEXT, 0.5F * ease_pulse(sheet->clock_s, 1))
            : PALETTE_TEXT;
    label_print(sheet->canvas, centre, (LabelStyle){22, color, ALIGN_CENTRE, .bold = true},
                "%d:%02d", left_s / 60, left_s % 60);
}

static void draw_heist(const HudContext *sheet, Vec2 centre)
{
    Canvas *canvas = sheet->canvas;
    int goal = max_int(sheet->view->round.goal, 0);
    int delivered = sheet->view->round.team_scores[TEAM_BLUE];
    bool counted = goal > GEMS_SHOWN_MAX;
    float gems_width = counted ? 96 : GEM_PITCH * (float)goal;
    Rect plate = rect_around(centre, TIME_WIDTH + (goal > 0 ? gems_width + 18 : 4),
                             sheet->layout.clock.height);
    Vec2 gem = vec2(plate.x + TIME_WIDTH + 16, centre.y);
    panel_draw(canvas, plate);
    draw_time(sheet, vec2(plate.x + TIME_WIDTH / 2 + 2, centre.y));
    if (counted) {
        icon_draw(canvas, icon_gem, gem, 10, PALETTE_GOLD);
        label_print(canvas, vec2(gem.x + 18, gem.y), (LabelStyle){17, PALETTE_GOLD, .bold = true},
                    "%d / %d", delivered, goal);
        return;
    }
    for (int i = 0; i < goal; i++) {
        icon_draw(canvas, icon_gem, vec2(gem.x + GEM_PITCH * (float)i, gem.y), 10,
                  color_fade(PALETTE_GOLD, i < delivered ? 1 : 0.2F));
    }
}

static void draw_side(const HudContext *sheet, Vec2 centre, const char *name, int score,
                      Color color)
{
    Canvas *canvas = sheet->canvas;
    int goal = sheet->view->round.goal;
    Rect area = rect_around(centre, SIDE_WIDTH, 24);
    float score_width =
        label_print(canvas, vec2(area.x + area.width, area.y + 7),
                    (LabelStyle){17, color, ALIGN_RIGHT, .bold = true}, "%d", score);
    label_draw(canvas, vec2(area.x, area.y + 8),
               (LabelStyle){12, PALETTE_TEXT, .max_width = area.width - score_width - 6}, name);
    panel_draw_bar(canvas, (Rect){area.x, area.y + 20, area.width, 4},
                   (float)score / (float)max_int(goal, 1), color);
}

/* The viewer and their best rival, or the two teams. */
static void draw_contest(const HudContext *sheet, Vec2 centre)
{
    const View *view = sheet->view;
    float reach = (TIME_WIDTH + SIDE_WIDTH) / 2 + 8;
    Vec2 sides[] = {{centre.x - reach, centre.y}, {centre.x + reach, centre.y}};
    panel_draw(sheet->canvas, sheet->layout.clock);
    draw_time(sheet, centre);
    if (view->round.mode == MODE_TEAMS) {
        draw_side(sheet, sides[0], "Blue", view->round.team_scores[TEAM_BLUE], PALETTE_BLUE);
        draw_side(sheet, sides[1], "Orange", view->round.team_scores[TEAM_ORANGE], PALETTE_ORANGE);
        return;
    }
    Ranking ranking = ranking_make(view, 2);
    bool viewer_second = ranking.count == 2 && ranking.rows[1].seat == view->seat;
    for (int row = 0; row < ranking.count && row < COUNT_OF(sides); row++) {
        int seat = ranking.rows[row].seat;
        draw_side(sheet, sides[viewer_second ? 1 - row : row],
                  seat == view->seat ? "You" : view->standings[seat].name,
                  view->standings[seat].score, palette_seat(view, seat));
    }
}

void clock_draw(const HudContext *sheet)
{
    ModeId mode = sheet->view->round.mode;
    if (mode == MODE_HEIST) {
        draw_heist(sheet, rect_centre(sheet->layout.clock));
    } else if (mode != MODE_RANGE) {
        draw_contest(sheet, rect_centre(sheet->layout.clock));
    }
}
