#include "client/hud/markers.h"

#include "client/hud/marker_row.h"
#include "client/render/viewer.h"
#include "client/render/weapon_look.h"

enum { TREASURES_MARKED_MAX = 3 };

typedef struct {
    Vec2 place;
    Vec2 target;
    Icon *icon;
    Color color;
} Marker;

typedef struct {
    const HudFrame *frame;
    MarkerRow row;
    Marker items[MARKERS_MAX];
} Markers;

static void add_marker(Markers *markers, Vec2 place, Icon *icon, Color color)
{
    const Camera *camera = markers->frame->camera;
    const Vec2 target = camera_to_screen(camera, place);
    Vec2 at;
    if (!rect_contains((Rect){0, 0, camera->screen.x, camera->screen.y}, target) &&
        marker_row_add(&markers->row, target, &at)) {
        markers->items[markers->row.count - 1] = (Marker){place, target, icon, color};
    }
}

static bool is_loot(const EntityView *entity)
{
    return entity->kind == KIND_TREASURE ||
           (entity->kind == KIND_SAFE && !(entity->flags & ENTITY_OPEN));
}

static void mark_nearest_treasures(Markers *markers)
{
    const View *view = markers->frame->view;
    float passed_m = -1;
    for (int marked = 0; marked < TREASURES_MARKED_MAX; marked++) {
        const EntityView *nearest = NULL;
        float nearest_m = INFINITY;
        for (int i = 0; i < view->entity_count; i++) {
            float distance_m =
                vec2_distance(view->entities[i].position, markers->frame->camera->centre);
            if (is_loot(&view->entities[i]) && distance_m > passed_m && distance_m < nearest_m) {
                nearest = &view->entities[i];
                nearest_m = distance_m;
            }
        }
        if (nearest == NULL) {
            return;
        }
        add_marker(markers, nearest->position, icon_gem, PALETTE_GOLD);
        passed_m = nearest_m;
    }
}

static void mark_exits(Markers *markers)
{
    const Map *map = markers->frame->view->map;
    for (int i = 0; i < map->object_count; i++) {
        if (map->objects[i].role == MAP_EXIT) {
            add_marker(markers, map->objects[i].position, icon_exit, PALETTE_GOOD);
        }
    }
}

static void gather(Markers *markers, const HudFrame *frame, const Layout *layout)
{
    markers->frame = frame;
    markers->row =
        (MarkerRow){.layout = layout, .side_view_shows = frame->aim.throwing != WEAPON_NONE};
    const View *view = frame->view;
    const EntityView *body = viewer_body(view);
    if (body != NULL && (body->flags & ENTITY_CARRYING) != 0) {
        mark_exits(markers);
    } else if (mode_info(view->round.mode)->scoring == SCORING_DELIVERIES) {
        mark_nearest_treasures(markers);
    }
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *entity = &view->entities[i];
        if (entity->kind == KIND_PING) {
            add_marker(markers, entity->position, icon_pin, palette_seat(view, entity->seat));
        } else if (entity->kind == KIND_KEY) {
            add_marker(markers, entity->position, icon_key, palette_lock(entity->variant));
        } else if ((entity->flags & ENTITY_DOWNED) != 0 && view_is_friendly(view, entity)) {
            add_marker(markers, entity->position, icon_cross, PALETTE_DANGER);
        }
    }
}

void markers_draw(const HudContext *hud)
{
    Canvas *canvas = hud->canvas;
    Markers markers;
    gather(&markers, hud->frame, &hud->layout);
    for (int i = 0; i < markers.row.count; i++) {
        const Marker *marker = &markers.items[i];
        const Vec2 at = markers.row.places[i];
        const Vec2 way = vec2_direction(at, marker->target);
        paint_disc(canvas, at, MARKER_RADIUS, color_fade(PALETTE_PANEL, 0.85F));
        paint_ring(canvas, at, MARKER_RADIUS, 1.5F, color_fade(marker->color, 0.7F));
        icon_draw(canvas, marker->icon, at, 8, marker->color);
        icon_draw_pointer(canvas, vec2_add_scaled(at, way, MARKER_REACH - 6), way, 6,
                          marker->color);
    }
}

bool markers_find(const HudFrame *frame, const Layout *layout, Vec2 pointer, Vec2 *place)
{
    Markers markers;
    gather(&markers, frame, layout);
    for (int i = 0; i < markers.row.count; i++) {
        if (vec2_within(markers.row.places[i], pointer, MARKER_REACH - 4)) {
            *place = markers.items[i].place;
            return true;
        }
    }
    return false;
}

#define SOUND_LIFE_S 1.3F
#define SOUND_RING 92.0F

static Icon *icon_of_sound(const Event *event)
{
    if (event->kind != EVENT_NOISE) {
        return event->kind == EVENT_SHOT   ? icon_blaster
               : event->kind == EVENT_CALL ? icon_bell
                                           : icon_eye;
    }
    return event->weapon != WEAPON_NONE ? weapon_look(event->weapon).icon : icon_footsteps;
}

void sound_markers_draw(const HudContext *hud)
{
    const Camera *camera = hud->frame->camera;
    const Vec2 centre =
        camera_to_screen(camera, hud->body != NULL ? hud->body->position : camera->centre);
    for (int i = 0; hud->frame->sound_markers && i < hud->log->sound_count &&
                    hud->log->sounds[i].age_s < SOUND_LIFE_S;
         i++) {
        const HeardSound *sound = &hud->log->sounds[i];
        const Vec2 way = vec2_direction(centre, camera_to_screen(camera, sound->event.position));
        const Color color = color_fade(PALETTE_TEXT, ease_lifetime(sound->age_s, SOUND_LIFE_S));
        paint_arc(hud->canvas, centre, SOUND_RING + 14, 2, vec2_angle(way) - 9, 18, color);
        icon_draw(hud->canvas, icon_of_sound(&sound->event),
                  vec2_add_scaled(centre, way, SOUND_RING), 9, color);
    }
}
