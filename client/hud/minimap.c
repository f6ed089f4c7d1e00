#include "client/hud/minimap.h"

#include "client/hud/chart.h"

enum { TILES_SHOWN_MAX = 80 };

static void draw_blip(const HudContext *hud, Vec2 at, const EntityView *entity)
{
    Canvas *canvas = hud->canvas;
    if (entity->kind == KIND_KEY) {
        icon_draw(canvas, icon_key, at, 5, palette_lock(entity->variant));
    } else if (entity->kind == KIND_SWITCH) {
        paint_rect(canvas, rect_around(at, 4, 4), PALETTE_WARNING);
    } else if (entity->kind == KIND_TREASURE ||
               (entity->kind == KIND_SAFE && !(entity->flags & ENTITY_OPEN)) ||
               (entity->flags & ENTITY_CARRYING) != 0) {
        icon_draw(canvas, icon_gem, at, 4.5F, PALETTE_GOLD);
    } else if (entity->kind == KIND_PING) {
        paint_ring(canvas, at, 3 + 3 * ease_pulse(hud->clock_s, 1.5F), 1.5F,
                   palette_seat(hud->view, entity->seat));
    } else if (entity->kind == KIND_PLAYER) {
        canvas_set_opacity(canvas, world_renderer_presence(hud->frame->renderer, entity));
        icon_draw_emblem(canvas, hud->view, entity->seat, at, 2.6F);
        canvas_set_opacity(canvas, 1);
    } else if (kind_is_creature(entity->kind) && kind_is_hostile(entity->kind)) {
        icon_draw_pointer(canvas, at, vec2_from_angle(1, entity->facing_deg), 3.2F, PALETTE_DANGER);
    }
}

void minimap_draw(const HudContext *hud)
{
    Canvas *canvas = hud->canvas;
    const View *view = hud->view;
    Chart chart =
        chart_make(view->map, rect_inset(hud->layout.minimap, hud->layout.compact ? 5 : 8),
                   hud->frame->camera->centre, TILES_SHOWN_MAX);
    panel_draw(canvas, hud->layout.minimap);

    chart_draw(canvas, &chart);
    Box seen = camera_bounds(hud->frame->camera, 0);
    paint_rect(canvas, chart_rect(&chart, seen.min, seen.max), color_fade(PALETTE_TEXT, 0.07F));
    for (int i = 0;
         i < view->map->object_count && (mode_info(view->round.mode)->needs & FEATURE_EXIT); i++) {
        if (view->map->objects[i].role == MAP_EXIT) {
            icon_draw(canvas, icon_exit, chart_point(&chart, view->map->objects[i].position), 6,
                      PALETTE_GOOD);
        }
    }
    for (int i = 0; i < view->entity_count; i++) {
        draw_blip(hud, chart_point(&chart, view->entities[i].position), &view->entities[i]);
    }
    if (hud->body != NULL) {
        icon_draw_pointer(canvas, chart_point(&chart, hud->body->position),
                          vec2_from_angle(1, hud->body->facing_deg), 5.5F, PALETTE_WHITE);
    }
}
