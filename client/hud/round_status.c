#include "client/hud/round_status.h"
#include "client/hud/ranking.h"
#include "client/hud/widgets.h"
#include <stdio.h>

/* The time left, and how near the round is to being won. */

enum { HURRY_S = 30, GEMS_SHOWN_MAX = 8 };

#define ALARM_S 2.0F
#define TIME_WIDTH 84.0F

#define GEM_PITCH 24.0F

static void draw_time(const HudContext *hud, Vec2 centre)
{
    int left_s = widget_seconds_left(hud->view);
    if (hud->view->round.phase != PHASE_PLAY || left_s < 0) {
        label_draw(hud->canvas, centre, widget_heading(PALETTE_ACCENT, ALIGN_CENTRE),
                   hud->view->round.phase == PHASE_WARMUP ? "WARM-UP" : "WAITING");
        return;
    }
    Color color = left_s <= HURRY_S || hud->log->since_alarm_s < ALARM_S
                      ? color_mix(PALETTE_DANGER, PALETTE_TEXT, 0.5F * ease_pulse(hud->clock_s, 1))
                      : PALETTE_TEXT;
    label_print(hud->canvas, centre, (LabelStyle){22, color, ALIGN_CENTRE, .bold = true}, "%d:%02d",
                left_s / 60, left_s % 60);
}

static void draw_deliveries(const HudContext *hud, Vec2 centre)
{
    Canvas *canvas = hud->canvas;
    int goal = max_int(hud->view->round.goal, 0);
    int delivered = hud->view->round.team_scores[TEAM_BLUE];
    bool counted = goal > GEMS_SHOWN_MAX;
    float gems_width = counted ? 96 : GEM_PITCH * (float)goal;
    Rect plate = rect_around(centre, TIME_WIDTH + (goal > 0 ? gems_width + 18 : 4),
                             hud->layout.clock.height);
    Vec2 gem = vec2(plate.x + TIME_WIDTH + 16, centre.y);
    panel_draw(canvas, plate);
    draw_time(hud, vec2(plate.x + TIME_WIDTH / 2 + 2, centre.y));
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

static float side_width(const HudContext *hud)
{
    return (hud->layout.clock.width - TIME_WIDTH) / 2 - 24;
}

static void draw_side(const HudContext *hud, Vec2 centre, const char *name, int score, Color color)
{
    Canvas *canvas = hud->canvas;
    int goal = hud->view->round.goal;
    Rect area = rect_around(centre, side_width(hud), 24);
    float score_width =
        label_print(canvas, vec2(area.x + area.width, area.y + 7),
                    (LabelStyle){17, color, ALIGN_RIGHT, .bold = true}, "%d", score);
    label_draw(canvas, vec2(area.x, area.y + 8),
               (LabelStyle){12, PALETTE_TEXT, .max_width = area.width - score_width - 6}, name);
    panel_draw_bar(canvas, (Rect){area.x, area.y + 20, area.width, 4},
                   (float)score / (float)max_int(goal, 1), color);
}

/* The viewer and their best rival, or the two teams. */
static void draw_contest(const HudContext *hud, Vec2 centre)
{
    const View *view = hud->view;
    float reach = (TIME_WIDTH + side_width(hud)) / 2 + 8;
    Vec2 sides[] = {{centre.x - reach, centre.y}, {centre.x + reach, centre.y}};
    panel_draw(hud->canvas, hud->layout.clock);
    draw_time(hud, centre);
    if (mode_info(view->round.mode)->sides == SIDES_TWO_TEAMS) {
        draw_side(hud, sides[0], "Blue", view->round.team_scores[TEAM_BLUE], PALETTE_BLUE);
        draw_side(hud, sides[1], "Orange", view->round.team_scores[TEAM_ORANGE], PALETTE_ORANGE);
        return;
    }
    Ranking ranking = ranking_make(view, 2);
    bool viewer_second = ranking.count == 2 && ranking.rows[1].seat == view->seat;
    for (int row = 0; row < ranking.count && row < COUNT_OF(sides); row++) {
        int seat = ranking.rows[row].seat;
        draw_side(hud, sides[viewer_second ? 1 - row : row],
                  seat == view->seat ? "You" : view->player_infos[seat].name,
                  view->player_infos[seat].score, palette_seat(view, seat));
    }
}

void clock_draw(const HudContext *hud)
{
    ModeId mode = hud->view->round.mode;
    if (mode_info(mode)->scoring == SCORING_DELIVERIES) {
        draw_deliveries(hud, rect_centre(hud->layout.clock));
    } else if (mode_info(mode)->scoring != SCORING_NONE) {
        draw_contest(hud, rect_centre(hud->layout.clock));
    }
}

/* The mode's goal as a round begins, and a line for each triumph after that. */

#define GOAL_S 3.0F
#define TOAST_S 3.2F

static const char *goal_of(const View *view)
{
    const PlayerInfo *own = view_player_info(view, view->seat);
    if (mode_info(view->round.mode)->sides != SIDES_THIEVES_AND_WARDENS || own == NULL ||
        view->round.phase != PHASE_PLAY) {
        return mode_goal(view->round.mode);
    }
    return own->team == TEAM_ORANGE
               ? "You are a warden. You see only by your torch, but rings show every noise."
               : "You are a thief. Keep out of the torches, and carry off most of the loot.";
}

static void draw_goal(const HudContext *hud, float opacity)
{
    Canvas *canvas = hud->canvas;
    const View *view = hud->view;
    Rect area = hud->layout.banner;
    float x = rect_centre(area).x;
    const bool compact = hud->layout.compact;
    LabelStyle goal = {compact ? 14 : 16, PALETTE_TEXT, ALIGN_CENTRE, .max_width = area.width};
    canvas_set_opacity(canvas, opacity);
    widget_shade(canvas,
                 (Rect){area.x - 180, area.y - (compact ? 6.0F : 18.0F), area.width + 360,
                        area.height + (compact ? 26.0F : 52.0F)},
                 0.72F);
    label_draw(
        canvas, vec2(x, area.y + (compact ? 18.0F : 26.0F)),
        (LabelStyle){compact ? 24 : 36, PALETTE_GOLD, ALIGN_CENTRE, .bold = true, .tracking = 6},
        widget_capitals(view->map->settings.par_s > 0 && view->map->settings.title[0] != '\0'
                            ? view->map->settings.title
                            : mode_name(view->round.mode))
            .text);
    const float goal_y = area.y + (compact ? 44.0F : 64.0F);
    float height = label_draw_wrapped(canvas, vec2(x, goal_y), goal, goal_of(view));
    int left_s = widget_seconds_left(view);
    if (view->round.phase == PHASE_WARMUP && left_s > 0) {
        label_print(canvas, vec2(x, goal_y + 4 + height),
                    widget_heading(PALETTE_ACCENT, ALIGN_CENTRE), "STARTS IN %d", left_s);
    }
    canvas_set_opacity(canvas, 1);
}

static void draw_toast(const HudContext *hud, const Toast *toast)
{
    Rect area = hud->layout.banner;
    Vec2 at = vec2(rect_centre(area).x, area.y + 34 - 10 * ease_out(toast->age_s * 4));
    canvas_set_opacity(hud->canvas, ease_lifetime(toast->age_s, TOAST_S));
    widget_shade(hud->canvas, rect_around(at, area.width + 60, 52), 0.6F);
    label_draw_wrapped(hud->canvas, at,
                       (LabelStyle){hud->layout.compact ? 16 : 22, toast->color, ALIGN_CENTRE,
                                    .bold = true, .max_width = area.width},
                       toast->text);
    canvas_set_opacity(hud->canvas, 1);
}

void banner_draw(const HudContext *hud)
{
    const HudLog *log = hud->log;
    bool has_rounds =
        !mode_info(hud->view->round.mode)->endless && hud->view->round.phase != PHASE_LOBBY;
    if (has_rounds && hud->view->round.phase == PHASE_WARMUP) {
        draw_goal(hud, 1);
    } else if (log->toast.age_s < TOAST_S) {
        draw_toast(hud, &log->toast);
    } else if (has_rounds && log->phase_s < GOAL_S) {
        draw_goal(hud, 2 * (GOAL_S - log->phase_s));
    }
}

/* Which way the wind blows, and how hard. */

#define CALM_M_S2 0.05F

void wind_draw(const HudContext *hud)
{
    Canvas *canvas = hud->canvas;
    Rect area = hud->layout.wind;
    Vec2 wind = hud->view->round.wind;
    float strength = vec2_length(wind);
    float middle = rect_centre(area).y;
    Vec2 right = vec2(area.x + area.width - 12, middle);
    LabelStyle style = {13, PALETTE_TEXT, ALIGN_RIGHT, .bold = true};
    panel_draw(canvas, area);
    const bool compact = hud->layout.compact;
    if (!compact || strength < CALM_M_S2) {
        label_draw(canvas, vec2(area.x + (compact ? 8.0F : 12.0F), middle),
                   widget_heading(PALETTE_TEXT_DIM, ALIGN_LEFT), "WIND");
    }
    if (strength < CALM_M_S2) {
        label_draw(canvas, right, style, "calm");
        return;
    }
    label_print(canvas, right, style, compact ? "wind %.1f" : "%.1f m/s\u00B2", (double)strength);
    Vec2 way = vec2_normalize(wind);
    Vec2 centre = vec2(area.x + (compact ? 16.0F : 68.0F), middle);
    paint_line(canvas, vec2_add_scaled(centre, way, -10), vec2_add_scaled(centre, way, 5), 2,
               PALETTE_ACCENT);
    icon_draw_pointer(canvas, vec2_add_scaled(centre, way, 5), way, 6, PALETTE_ACCENT);
}

/* Whom a spectator is watching. */

void spectator_draw(const HudContext *hud)
{
    int seat = hud->frame->followed_seat;
    const PlayerInfo *followed = view_player_info(hud->view, seat);
    Rect plate = hud->layout.weapons;
    plate.y = hud->layout.by_touch ? hud->screen.y - plate.height - 8 : plate.y;
    Vec2 centre = rect_centre(plate);
    panel_draw(hud->canvas, plate);
    char heading[48] = "SPECTATING";
    if (hud->frame->late_s > 0) {
        (void)snprintf(heading, sizeof heading, "SPECTATING, %d S LATE", hud->frame->late_s);
    }
    label_draw(hud->canvas, vec2(centre.x, centre.y - 12),
               widget_heading(PALETTE_TEXT_DIM, ALIGN_CENTRE), heading);
    label_draw(hud->canvas, vec2(centre.x, centre.y + 9),
               (LabelStyle){17, followed != NULL ? palette_seat(hud->view, seat) : PALETTE_TEXT,
                            ALIGN_CENTRE, .bold = true, .max_width = plate.width - 24},
               followed != NULL ? followed->name : "Free camera");
}
