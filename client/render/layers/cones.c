#include "client/render/layers/cones.h"

#include <stdlib.h>

#include "client/canvas/paint.h"
#include "shared/base/memory.h"
#include "shared/game/light.h"
#include "shared/vision/outline.h"

enum {
    SHADED_CONES_MAX = 24 /* At low quality, more than this many are flat. */
};

#define EDGE_M 0.04F
#define STRAY_M 0.004F /* A point this near to the line between its neighbours is dropped. */

void cones_release(Cones *cones)
{
    free(cones->items);
    free(cones->points);
    *cones = (Cones){0};
}

static bool lies_between(Vec2 point, Vec2 from, Vec2 to)
{
    Vec2 side = vec2_sub(to, from);
    Vec2 offset = vec2_sub(point, from);
    float stray = vec2_cross(side, offset);
    float along = vec2_dot(side, offset);
    float length_squared = vec2_length_squared(side);
    return stray * stray <= STRAY_M * STRAY_M * length_squared && along >= 0 &&
           along <= length_squared;
}

static void keep(Cones *cones, const EntityView *watcher, const Outline *outline)
{
    cones->items =
        memory_reserve(cones->items, &cones->capacity, cones->count + 1, sizeof *cones->items);
    cones->points = memory_reserve(cones->points, &cones->point_capacity,
                                   cones->point_count + outline->count, sizeof *cones->points);
    Vec2 *kept = cones->points + cones->point_count;
    int count = 0;
    for (int i = 0; i < outline->count; i++) {
        if (i == 0 || i + 1 == outline->count ||
            !lies_between(outline->points[i], kept[count - 1], outline->points[i + 1])) {
            kept[count++] = outline->points[i];
        }
    }
    cones->items[cones->count++] = (TracedCone){watcher, cones->point_count, count};
    cones->point_count += count;
}

void cones_trace(Cones *cones, const RenderContext *scene)
{
    const View *view = scene->view;
    cones->count = 0;
    cones->point_count = 0;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *watcher = &view->entities[i];
        if (watcher->fov_deg > 0 && watcher->range_m > 0 &&
            scene_shows(scene, watcher->position, watcher->range_m) &&
            !(watcher->flags & ENTITY_OFF) &&
            render_state_of(scene->states, watcher->id).presence > 0) {
            Outline outline;
            outline_trace(&outline, view->terrain,
                          cone_make(watcher->position, watcher->facing_deg, watcher->fov_deg,
                                    watcher->range_m));
            if (outline.count >= 2) {
                keep(cones, watcher, &outline);
            }
        }
    }
}

static Fan fan_of(const Cones *cones, const TracedCone *cone)
{
    return (Fan){cone->watcher->position, cones->points + cone->first_point, cone->point_count};
}

static Color color_of(const RenderContext *scene, const EntityView *watcher)
{
    if (watcher->flags & ENTITY_WARDEN) {
        return color_fade(palette_awareness(AWARENESS_IDLE), watcher == scene->body ? 0.4F : 1);
    }
    if (watcher->kind == KIND_PLAYER) {
        return color_fade(palette_seat(scene->view, watcher->seat), 0.6F);
    }
    /* A flock's circles lie on top of each other. */
    return color_fade(palette_awareness(watcher->state),
                      kind_has(watcher->kind, TRAIT_TIMID) ? 0.16F : 1);
}

static bool is_lamp(const TracedCone *cone)
{
    return kind_has(cone->watcher->kind, TRAIT_SHINES);
}

/* A torch lights its own cone, and the dark does not shorten a player's. */
static bool needs_light(const RenderContext *scene, const EntityView *watcher)
{
    return scene->view->round.is_dark && kind_is_creature(watcher->kind) &&
           !light_is_on(watcher->kind, watcher->flags, watcher->state);
}

static void draw_lamps(const Cones *cones, const RenderContext *scene)
{
    for (int i = 0; i < cones->count; i++) {
        const TracedCone *lamp = &cones->items[i];
        if (is_lamp(lamp)) {
            const Color light = scene->look.lamp;
            const float range_m = lamp->watcher->range_m;
            fan_fill(scene->canvas, fan_of(cones, lamp), color_fade(light, 0.42F),
                     (FanStop){range_m * 0.4F, color_fade(light, 0.22F)},
                     (FanStop){range_m, color_fade(light, 0.11F)});
        }
    }
}

typedef struct {
    Batch *batch;
    Color color;
} PiecePaint;

static void paint_piece(void *context, const Vec2 *corners, int count)
{
    const PiecePaint *paint = context;
    const int first = batch_reserve(paint->batch, count, count - 2);
    for (int i = 0; i < count; i++) {
        batch_corner(paint->batch, corners[i], paint->color);
    }
    for (int i = 2; i < count; i++) {
        batch_triangle(paint->batch, first, first + i - 1, first + i);
    }
}

/* In the dark a cone is filled only where it sees: close by, and wherever light falls in it. */
static void draw_in_the_dark(const Cones *cones, const RenderContext *scene, const TracedCone *cone)
{
    const EntityView *watcher = cone->watcher;
    const Fan fan = fan_of(cones, cone);
    const Color color = color_of(scene, watcher);
    const float near_m = watcher->range_m * scene->view->tuning->dark_sight;
    fan_fill(scene->canvas, fan, color_fade(color, 0.68F),
             (FanStop){near_m / 2, color_fade(color, 0.48F)},
             (FanStop){near_m, color_fade(color, 0.34F)});
    PiecePaint paint = {canvas_batch(scene->canvas), color_fade(color, 0.3F)};
    for (int i = 0; i < cones->count; i++) {
        const TracedCone *lamp = &cones->items[i];
        const EntityView *light = lamp->watcher;
        if (light_is_on(light->kind, light->flags, light->state) &&
            vec2_within(light->position, watcher->position, light->range_m + watcher->range_m)) {
            fan_overlap(fan, fan_of(cones, lamp), paint_piece, &paint);
        }
    }
}

void cones_draw_light(const Cones *cones, const RenderContext *scene)
{
    bool plain = !scene->rich && cones->count > SHADED_CONES_MAX;
    draw_lamps(cones, scene);
    for (int i = 0; i < cones->count; i++) {
        const EntityView *watcher = cones->items[i].watcher;
        if (is_lamp(&cones->items[i])) {
            continue;
        }
        if (needs_light(scene, watcher)) {
            draw_in_the_dark(cones, scene, &cones->items[i]);
            continue;
        }
        Fan fan = fan_of(cones, &cones->items[i]);
        Color color = color_of(scene, watcher);
        if (plain) {
            FanStop end = {watcher->range_m + 1, color_fade(color, 0.22F)};
            fan_fill(scene->canvas, fan, end.color, end, end);
            continue;
        }
        fan_fill(scene->canvas, fan, color_fade(color, 0.68F),
                 (FanStop){watcher->range_m * 0.38F, color_fade(color, 0.34F)},
                 (FanStop){watcher->range_m, color_fade(color, 0.14F)});
        if (watcher->suspicion > 0 && watcher->state != AWARENESS_CHASE) {
            /* Suspicion floods the cone from the eye outward. */
            float reach_m = watcher->range_m * watcher->suspicion;
            Color flood = color_mix(PALETTE_WARNING, PALETTE_DANGER, watcher->suspicion);
            fan_fill(scene->canvas, fan, color_fade(flood, 0.1F),
                     (FanStop){reach_m * 0.7F, color_fade(flood, 0.12F)},
                     (FanStop){reach_m, color_fade(flood, 0.3F)});
        }
    }
}

/* It starts outside the body, which it would otherwise cross. */
static void draw_ray(Canvas *canvas, const EntityView *watcher, Vec2 end, Color color)
{
    Vec2 reach = vec2_limit(vec2_sub(end, watcher->position), kind_radius_m(watcher->kind) * 1.2F);
    paint_line(canvas, vec2_add(watcher->position, reach), end, EDGE_M, color);
}

static void draw_edge(const RenderContext *scene, const EntityView *watcher, Fan fan)
{
    Canvas *canvas = scene->canvas;
    bool own = watcher->kind == KIND_PLAYER;
    Color color = color_fade(color_of(scene, watcher), own                           ? 1
                                                       : needs_light(scene, watcher) ? 0.22F
                                                                                     : 0.6F);
    paint_path(canvas, fan.points, fan.count,
               watcher->state == AWARENESS_CHASE ? 3 * EDGE_M : EDGE_M, color);
    if (watcher->fov_deg < 360) {
        draw_ray(canvas, watcher, fan.points[0], color);
        draw_ray(canvas, watcher, fan.points[fan.count - 1], color);
    }
    if (own && !(watcher->flags & ENTITY_WARDEN)) {
        Vec2 end = vec2_add(fan.eye, vec2_from_angle(watcher->range_m, watcher->facing_deg));
        TerrainHit hit = terrain_ray(scene->view->terrain, fan.eye, end, RAY_SIGHT);
        draw_ray(canvas, watcher, vec2_lerp(fan.eye, end, hit.fraction), color);
    }
}

void cones_draw_edges(const Cones *cones, const RenderContext *scene)
{
    for (int i = 0; i < cones->count; i++) {
        if (!is_lamp(&cones->items[i])) {
            draw_edge(scene, cones->items[i].watcher, fan_of(cones, &cones->items[i]));
        }
    }
}
