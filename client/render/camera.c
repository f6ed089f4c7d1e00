#include "client/render/camera.h"

#include "client/render/ease.h"
#include "client/render/viewer.h"

#define UNITS_PER_M 32.0F
#define UNITS_PER_M_LEAST 8.0F
#define UNITS_PER_M_MOST 64.0F
#define SMALL_SCREEN_SHRINK_MOST 0.58F
#define ZOOM_STEP 1.25F
#define LEAD_M 4.5F
#define FOLLOW_HALF_LIFE_S 0.09F
#define CUT_M 20.0F /* Further than this, as after a respawn, a cut is kinder than a pan. */
#define BEYOND_MAP_M vec2(7, 4) /* Enough to keep a body in a corner clear of the HUD. */
#define WHOLE_FIELD_MAX_M 80.0F
#define ROAM_UNITS_S 700.0F
#define SHAKE_UNITS 7.0F
#define SHAKE_FADE_S 0.45F
#define BLAST_FELT_M 16.0F

Camera camera_make(void)
{
    return (Camera){.screen = {CANVAS_FULL_WIDTH, CANVAS_FULL_HEIGHT},
                    .units_per_m = UNITS_PER_M,
                    .zoom = UNITS_PER_M,
                    .shakes = true,
                    .map_serial = -1};
}

static Vec2 map_size(const View *view)
{
    return vec2((float)view->map->tiles.width, (float)view->map->tiles.height);
}

static float shake_of(const Camera *camera, const View *view, const Event *event)
{
    if (event->kind == EVENT_BLAST && event->placed) {
        return 1 - vec2_distance(event->position, camera->centre) / BLAST_FELT_M;
    }
    return event->kind == EVENT_HIT && viewer_is(view, event->subject) ? 0.6F : 0;
}

/* A small screen shows as much ground as it can while figures can still be told apart. */
static void fit_screen(Camera *camera)
{
    const float share = minf(camera->screen.x, camera->screen.y) / CANVAS_FULL_HEIGHT;
    camera->units_per_m = camera->zoom * clampf(share, SMALL_SCREEN_SHRINK_MOST, 1);
}

/* A gunner needs the whole field in view, where it is small enough for that. */
static bool shows_whole_field(const View *view)
{
    return view_is_in_volleys(view) &&
           maxf(map_size(view).x, map_size(view).y) <= WHOLE_FIELD_MAX_M;
}

static void fit_field(Camera *camera, const View *view)
{
    const Vec2 size = map_size(view);
    camera->units_per_m = minf(camera->screen.x / size.x, 0.9F * camera->screen.y / size.y);
    camera->centre = vec2_scale(size, 0.5F);
}

void camera_update(Camera *camera, const View *view, Vec2 screen, float elapsed_s)
{
    camera->screen = screen;
    fit_screen(camera);
    camera->clock_s = ease_clock(camera->clock_s, elapsed_s);
    if (camera->map_serial != view->map_serial) {
        camera->map_serial = view->map_serial;
        camera->centre = vec2_scale(map_size(view), 0.5F);
        camera->placed = false;
    }
    if (shows_whole_field(view)) {
        fit_field(camera, view);
    } else if (view_is_in_volleys(view)) {
        camera->units_per_m = camera->screen.y / WHOLE_FIELD_MAX_M;
    }
    camera->shake = maxf(camera->shake - elapsed_s / SHAKE_FADE_S, 0);
    for (int i = 0; i < view->event_count; i++) {
        camera->shake = maxf(camera->shake, shake_of(camera, view, &view->events[i]));
    }
}

static float held_within(float centre, float reach, float side)
{
    return 2 * reach < side ? clampf(centre, reach, side - reach) : side / 2;
}

/* Spends little of the screen on the night beyond the map. The range's cards need that room, and so
 * do thumbs. */
static Vec2 held_on_map(const Camera *camera, const View *view, Vec2 centre)
{
    if ((mode_info(view->round.mode)->uses & FEATURE_STATIONS) ||
        canvas_size_is_compact(camera->screen)) {
        return centre;
    }
    Vec2 reach = vec2_sub(vec2_scale(camera->screen, 0.5F / camera->units_per_m), BEYOND_MAP_M);
    Vec2 size = map_size(view);
    return vec2(held_within(centre.x, reach.x, size.x), held_within(centre.y, reach.y, size.y));
}

void camera_follow(Camera *camera, const View *view, int seat, Vec2 lead, float elapsed_s)
{
    const EntityView *body = viewer_body_of(view, seat);
    if (body == NULL || shows_whole_field(view)) {
        return;
    }
    Vec2 target =
        held_on_map(camera, view, vec2_add_scaled(body->position, vec2_limit(lead, 1), LEAD_M));
    bool cut = !camera->placed || !vec2_within(camera->centre, target, CUT_M);
    camera->centre =
        cut ? target : vec2_lerp(camera->centre, target, ease_share(elapsed_s, FOLLOW_HALF_LIFE_S));
    camera->placed = true;
}

void camera_roam(Camera *camera, const View *view, Vec2 direction, float elapsed_s)
{
    Vec2 moved = vec2_add_scaled(camera->centre, vec2_limit(direction, 1),
                                 elapsed_s * ROAM_UNITS_S / camera->units_per_m);
    Vec2 size = map_size(view);
    camera->centre = vec2(clampf(moved.x, 0, size.x), clampf(moved.y, 0, size.y));
}

void camera_zoom(Camera *camera, int steps)
{
    camera->zoom =
        clampf(camera->zoom * powf(ZOOM_STEP, (float)steps), UNITS_PER_M_LEAST, UNITS_PER_M_MOST);
    fit_screen(camera);
}

Vec2 camera_lead(const Camera *camera, Vec2 pointer)
{
    return vec2(2 * pointer.x / camera->screen.x - 1, 2 * pointer.y / camera->screen.y - 1);
}

Vec2 camera_to_world(const Camera *camera, Vec2 screen_point)
{
    Vec2 from_middle = vec2_add_scaled(screen_point, camera->screen, -0.5F);
    return vec2_add_scaled(camera->centre, from_middle, 1 / camera->units_per_m);
}

Vec2 camera_to_screen(const Camera *camera, Vec2 world_point)
{
    return vec2_add_scaled(vec2_scale(camera->screen, 0.5F), vec2_sub(world_point, camera->centre),
                           camera->units_per_m);
}

Transform camera_transform(const Camera *camera)
{
    float reach = camera->shakes ? camera->shake * camera->shake * SHAKE_UNITS : 0;
    Vec2 wobble =
        vec2(2 * ease_pulse(camera->clock_s, 17) - 1, 2 * ease_pulse(camera->clock_s, 23) - 1);
    return (Transform){vec2_add_scaled(camera_to_screen(camera, vec2(0, 0)), wobble, reach),
                       camera->units_per_m};
}

Box camera_bounds(const Camera *camera, float margin_m)
{
    Vec2 reach =
        vec2_add_scaled(vec2(margin_m, margin_m), camera->screen, 0.5F / camera->units_per_m);
    return (Box){vec2_sub(camera->centre, reach), vec2_add(camera->centre, reach)};
}
