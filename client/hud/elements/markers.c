/* Pointers to what matters and is off screen: treasure, the exit, pings and fallen teammates. */
#include "client/hud/hud_context.h"
#include "client/hud/marker_row.h"

enum { TREASURES_MARKED_MAX = 3 };

static void draw_marker(const HudContext *sheet, MarkerRow *row, Vec2 place, Icon *icon,
                        Color color)
{
    Canvas *canvas = sheet->canvas;
    Vec2 target = camera_to_screen(sheet->frame->camera, place);
    Vec2 at;
    if (rect_contains((Rect){0, 0, sheet->screen.x, sheet->screen.y}, target) ||
        !marker_row_add(row, target, &at)) {
        return;
    }
    Vec2 way = vec2_direction(at, target);
    paint_disc(canvas, at, MARKER_RADIUS, color_fade(PALETTE_PANEL, 0.85F));
    paint_ring(canvas, at, MARKER_RADIUS, 1.5F, color_fade(color, 0.7F));
    icon_draw(canvas, icon, at, 8, color);
    icon_draw_pointer(canvas, vec2_add_scaled(at, way, MARKER_REACH - 6), way, 6, color);
}

static void mark_nearest_treasures(const HudContext *sheet, MarkerRow *row)
{
    const View *view = sheet->view;
    float passed_m = -1;
    for (int marked = 0; marked < TREASURES_MARKED_MAX; marked++) {
        const EntityView *nearest = NULL;
        float nearest_m = INFINITY;
        for (int i = 0; i < view->entity_count; i++) {
            float distance_m =
                vec2_distance(view->entities[i].position, sheet->frame->camera->centre);
            if (view->entities[i].kind == KIND_TREASURE && distance_m > passed_m &&
                distance_m < nearest_m) {
                nearest = &view->entities[i];
                nearest_m = distance_m;
            }
        }
        if (nearest == NULL) {
            return;
        }
        draw_marker(sheet, row, nearest->position, icon_gem, PALETTE_GOLD);
        passed_m = nearest_m;
    }
}

static void mark_exits(const HudContext *sheet, MarkerRow *row)
{
    const Map *map = sheet->view->map;
    for (int i = 0; i < map->object_count; i++) {
        if (map->objects[i].role == MAP_EXIT) {
            draw_marker(sheet, row, map->objects[i].position, icon_exit, PALETTE_GOOD);
        }
    }
}

void markers_draw(const HudContext *sheet)
{
    const View *view = sheet->view;
    MarkerRow row = {.layout = &sheet->layout,
                     .side_view_shows = sheet->frame->aim.throwing != WEAPON_NONE};
    if (sheet->body != NULL && (sheet->body->flags & ENTITY_CARRYING) != 0) {
        mark_exits(sheet, &row);
    } else if (view->round.mode == MODE_HEIST) {
        mark_nearest_treasures(sheet, &row);
    }
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *sighting = &view->entities[i];
        if (sighting->kind == KIND_PING) {
            draw_marker(sheet, &row, sighting->position, icon_pin,
                        palette_seat(view, sighting->seat));
        } else if ((sighting->flags & ENTITY_DOWNED) != 0 && view_is_friendly(view, sighting)) {
            draw_marker(sheet, &row, sighting->position, icon_cross, PALETTE_DANGER);
        }
    }
}
