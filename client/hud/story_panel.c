#include "client/hud/story_panel.h"

#include "client/hud/chart.h"
#include "shared/game/story.h"

enum { TILES_SHOWN_MAX = 160 };

/* The routes draw themselves in this long. */
#define UNFOLD_S 4.0F

typedef struct {
    Icon *icon;
    Color color;
} Symbol;

static Symbol symbol_of(const Event *event)
{
    switch (event->kind) {
    case EVENT_DELIVERY:
        return (Symbol){icon_gem, PALETTE_GOLD};
    case EVENT_ALARM:
        return (Symbol){icon_bell, PALETTE_DANGER};
    case EVENT_REVIVE:
        return (Symbol){icon_cross, PALETTE_GOOD};
    case EVENT_SPOTTED:
        return (Symbol){icon_eye, PALETTE_WARNING};
    default:
        return (Symbol){icon_skull, PALETTE_TEXT};
    }
}

static Vec2 place_of(RoutePoint point)
{
    return vec2((float)point.x / 10, (float)point.y / 10);
}

static void draw_route(const HudContext *hud, const Chart *chart, const StoryRoute *route,
                       float told)
{
    const float step_most_m = 1 + 2 * hud->view->tuning->player_run_speed *
                                      (float)hud->view->story->interval_ticks * TICK_S;
    const bool is_own = route->seat == hud->view->seat;
    const Color color = color_fade(palette_seat(hud->view, route->seat), is_own ? 1 : 0.6F);
    const int end = (int)(told * (float)route->count);
    for (int i = 1; i < end; i++) {
        const Vec2 from = place_of(route->points[i - 1]);
        const Vec2 to = place_of(route->points[i]);
        if (from.x > 0 && to.x > 0 && vec2_within(from, to, step_most_m)) {
            paint_line(hud->canvas, chart_point(chart, from), chart_point(chart, to),
                       is_own ? 2 : 1.2F, color);
        }
    }
    if (end > 0 && route->points[end - 1].x > 0) {
        icon_draw_emblem(hud->canvas, hud->view, route->seat,
                         chart_point(chart, place_of(route->points[end - 1])), 3.5F);
    }
}

static void draw_clock(Canvas *canvas, Vec2 at, Align align, float ticks)
{
    const int seconds = (int)(ticks * TICK_S);
    label_print(canvas, at, (LabelStyle){12, PALETTE_TEXT_DIM, .align = align}, "%d:%02d",
                seconds / 60, seconds % 60);
}

void story_draw(const HudContext *hud, Rect map_area, Rect timeline_area)
{
    Canvas *canvas = hud->canvas;
    const Story *story = hud->view->story;
    if (story == NULL || story->round_number != hud->view->round.number) {
        return;
    }
    const float told = hud->frame->reduced_motion ? 1 : minf(hud->log->phase_s / UNFOLD_S, 1);
    const Chart chart = chart_make(hud->view->map, rect_inset(map_area, 10),
                                   hud->frame->camera->centre, TILES_SHOWN_MAX);
    panel_draw(canvas, map_area);
    chart_draw(canvas, &chart);
    for (int i = 0; i < story->route_count; i++) {
        draw_route(hud, &chart, &story->routes[i], told);
    }

    const float ticks = (float)(story->last_tick - story->first_tick + 1);
    const Rect line = {timeline_area.x + 50, rect_centre(timeline_area).y - 1.5F,
                       timeline_area.width - 100, 3};
    panel_draw(canvas, timeline_area);
    panel_draw_bar(canvas, line, told, PALETTE_PANEL_EDGE);
    draw_clock(canvas, vec2(timeline_area.x + 10, line.y + 1), ALIGN_LEFT, 0);
    draw_clock(canvas, vec2(timeline_area.x + timeline_area.width - 10, line.y + 1), ALIGN_RIGHT,
               ticks);
    for (int k = 0; k < story->moment_count; k++) {
        const Event *moment = &story->moments[k];
        const float when = clampf((float)(int64_t)(moment->tick - story->first_tick) / ticks, 0, 1);
        const Symbol symbol = symbol_of(moment);
        const bool befell = moment->kind == EVENT_DEATH || moment->kind == EVENT_SPOTTED;
        if (when > told) {
            continue;
        }
        const Vec2 at = vec2(line.x + when * line.width, line.y - 4);
        icon_draw(canvas, symbol.icon, at, 7, symbol.color);
        icon_draw_emblem(canvas, hud->view, befell ? moment->subject.seat : moment->actor.seat,
                         vec2(at.x, at.y + 15), 3);
        if (moment->placed && befell) {
            icon_draw(canvas, symbol.icon, chart_point(&chart, moment->position), 5, symbol.color);
        }
    }
}
