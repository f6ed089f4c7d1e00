#include "client/hud/markers.h"
#include "client/hud/marker_row.h"

enum { TREASURES_MARKED_MAX = 3 };

static void draw_marker(const HudContext *hud, MarkerRow *row, Vec2 place, Icon *icon, Color color)
{
    Canvas *canvas = hud->canvas;
    Vec2 target = camera_to_screen(hud->frame->camera, place);
    Vec2 at;
    if (rect_contains((Rect){0, 0, hud->screen.x, hud->screen.y}, target) ||
        !marker_row_add(row, target, &at)) {
        return;
    }
    Vec2 way = vec2_direction(at, target);
    paint_disc(canvas, at, MARKER_RADIUS, color_fade(PALETTE_PANEL, 0.85F));
    paint_ring(canvas, at, MARKER_RADIUS, 1.5F, color_fade(color, 0.7F));
    icon_draw(canvas, icon, at, 8, color);
    icon_draw_pointer(canvas, vec2_add_scaled(at, way, MARKER_REACH - 6), way, 6, color);
}

static void mark_nearest_treasures(const HudContext *hud, MarkerRow *row)
{
    const View *view = hud->view;
    float passed_m = -1;
    for (int marked = 0; marked < TREASURES_MARKED_MAX; marked++) {
        const EntityView *nearest = NULL;
        float nearest_m = INFINITY;
        for (int i = 0; i < view->entity_count; i++) {
            float distance_m =
                vec2_distance(view->entities[i].position, hud->frame->camera->centre);
            if (view->entities[i].kind == KIND_TREASURE && distance_m > passed_m &&
                distance_m < nearest_m) {
                nearest = &view->entities[i];
                nearest_m = distance_m;
            }
        }
        if (nearest == NULL) {
            return;
        }
        draw_marker(hud, row, nearest->position, icon_gem, PALETTE_GOLD);
        passed_m = nearest_m;
    }
}

static void mark_exits(const HudContext *hud, MarkerRow *row)
{
    const Map *map = hud->view->map;
    for (int i = 0; i < map->object_count; i++) {
        if (map->objects[i].role == MAP_EXIT) {
            draw_marker(hud, row, map->objects[i].position, icon_exit, PALETTE_GOOD);
        }
    }
}

void markers_draw(const HudContext *hud)
{
    const View *view = hud->view;
    MarkerRow row = {.layout = &hud->layout,
                     .side_view_shows = hud->frame->aim.throwing != WEAPON_NONE};
    if (hud->body != NULL && (hud->body->flags & ENTITY_CARRYING) != 0) {
        mark_exits(hud, &row);
    } else if (mode_info(view->round.mode)->scoring == SCORING_DELIVERIES) {
        mark_nearest_treasures(hud, &row);
    }
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *entity = &view->entities[i];
        if (entity->kind == KIND_PING) {
            draw_marker(hud, &row, entity->position, icon_pin, palette_seat(view, entity->seat));
        } else if ((entity->flags & ENTITY_DOWNED) != 0 && view_is_friendly(view, entity)) {
            draw_marker(hud, &row, entity->position, icon_cross, PALETTE_DANGER);
        }
    }
}
