/* Pointers to what matters and is off screen: treasure, the exit, pings and fallen teammates. */
#include "client/hud/sheet.h"
#include "shared/base/memory.h"

enum { TREASURES_MARKED_MAX = 3, STEPS = 256 };

#define RADIUS 13.0F
#define CLEARANCE 26.0F

/* Goes from the screen's middle toward the point, and stops short of the panels. */
static Vec2 clear_of_panels(const Sheet *sheet, Vec2 point)
{
    const Layout *layout = &sheet->layout;
    bool throwing = sheet->frame->aim.throwing != WEAPON_NONE;
    const Rect panels[] = {layout->clock,   layout->minimap,
                           layout->wind,    layout->health,
                           layout->weapons, throwing ? layout->side_view : layout->weapons};
    Vec2 middle = rect_centre(layout->markers);
    Vec2 at = middle;
    for (int step = 1; step <= STEPS; step++) {
        Vec2 next = vec2_lerp(middle, point, (float)step / STEPS);
        for (int i = 0; i < COUNT_OF(panels); i++) {
            if (rect_contains(rect_inset(panels[i], -CLEARANCE), next)) {
                return at;
            }
        }
        at = next;
    }
    return at;
}

static void draw_marker(const Sheet *sheet, Vec2 place, Icon *icon, Color color)
{
    const Layout *layout = &sheet->layout;
    Canvas *canvas = sheet->canvas;
    Vec2 target = camera_to_screen(sheet->frame->camera, place);
    if (rect_contains((Rect){0, 0, sheet->screen.x, sheet->screen.y}, target)) {
        return;
    }
    Vec2 middle = rect_centre(layout->markers);
    Vec2 away = vec2_sub(target, middle);
    float beyond =
        maxf(2 * fabsf(away.x) / layout->markers.width, 2 * fabsf(away.y) / layout->markers.height);
    Vec2 at = clear_of_panels(sheet, vec2_add_scaled(middle, away, 1 / beyond));
    Vec2 way = vec2_direction(at, target);
    paint_disc(canvas, at, RADIUS, color_fade(PALETTE_PANEL, 0.85F));
    paint_ring(canvas, at, RADIUS, 1.5F, color_fade(color, 0.7F));
    icon_draw(canvas, icon, at, 8, color);
    icon_draw_pointer(canvas, vec2_add_scaled(at, way, RADIUS + 7), way, 6, color);
}

static void mark_nearest_treasures(const Sheet *sheet)
{
    const View *view = sheet->view;
    float passed_m = -1;
    for (int marked = 0; marked < TREASURES_MARKED_MAX; marked++) {
        const Sighting *nearest = NULL;
        float nearest_m = INFINITY;
        for (int i = 0; i < view->sighting_count; i++) {
            float distance_m =
                vec2_distance(view->sightings[i].position, sheet->frame->camera->centre);
            if (view->sightings[i].kind == KIND_TREASURE && distance_m > passed_m &&
                distance_m < nearest_m) {
                nearest = &view->sightings[i];
                nearest_m = distance_m;
            }
        }
        if (nearest == NULL) {
            return;
        }
        draw_marker(sheet, nearest->position, icon_gem, PALETTE_GOLD);
        passed_m = nearest_m;
    }
}

static void mark_exits(const Sheet *sheet)
{
    const Map *map = sheet->view->map;
    for (int i = 0; i < map->object_count; i++) {
        if (map->objects[i].role == MAP_EXIT) {
            draw_marker(sheet, map->objects[i].position, icon_exit, PALETTE_GOOD);
        }
    }
}

void markers_draw(const Sheet *sheet)
{
    const View *view = sheet->view;
    if (sheet->body != NULL && (sheet->body->flags & ENTITY_CARRYING) != 0) {
        mark_exits(sheet);
    } else if (view->round.mode == MODE_HEIST) {
        mark_nearest_treasures(sheet);
    }
    for (int i = 0; i < view->sighting_count; i++) {
        const Sighting *sighting = &view->sightings[i];
        if (sighting->kind == KIND_PING) {
            draw_marker(sheet, sighting->position, icon_pin, palette_seat(view, sighting->seat));
        } else if ((sighting->flags & ENTITY_DOWNED) != 0 && view_is_friendly(view, sighting)) {
            draw_marker(sheet, sighting->position, icon_cross, PALETTE_DANGER);
        }
    }
}
