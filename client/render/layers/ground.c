/* The floor, lit where the viewer and their team can see. */
#include "client/canvas/canvas.h"
#include "client/canvas/paint.h"
#include "client/render/layers/layers.h"

#include "shared/game/light.h"
#include "shared/vision/outline.h"

#define NEAR_M 7.0F
#define POOL_M 15.0F
#define PENUMBRA 0.035F /* Its width, as a share of its length. */

enum { PENUMBRA_RUNGS = 6, TEAMMATES_LIT_MAX = 4 };

typedef struct {
    Color unseen, seen, near, underfoot;
} Tones;

static Tones tones_of(const RenderContext *scene)
{
    const Color near =
        color_mix(scene->look.floor, PALETTE_NIGHT, scene->view->round.is_dark ? 0.45F : 0);
    return (Tones){color_mix(near, PALETTE_NIGHT, 0.62F), color_mix(near, PALETTE_NIGHT, 0.24F),
                   near, color_mix(near, COLOR_HEX(0xA8E4FF), 0.15F)};
}

static Color light_at(Tones tones, float distance_m, bool own)
{
    if (!own) {
        return tones.seen;
    }
    return distance_m < NEAR_M
               ? color_mix(tones.underfoot, tones.near, distance_m / NEAR_M)
               : color_mix(tones.near, tones.seen, (distance_m - NEAR_M) / (POOL_M - NEAR_M));
}

/* A wedge of fading light on the dark side of a shadow's edge, which widens from its corner. */
static void draw_penumbra(const RenderContext *scene, Vec2 eye, Vec2 from, Vec2 to, bool own)
{
    Canvas *canvas = scene->canvas;
    const Tones tones = tones_of(scene);
    bool leaves = vec2_distance_squared(eye, from) < vec2_distance_squared(eye, to);
    Vec2 corner = leaves ? from : to;
    Vec2 dark = vec2_perp(vec2_direction(to, from));
    Batch *batch = canvas_batch(canvas);
    int first = batch_reserve(batch, 2 * PENUMBRA_RUNGS, 2 * PENUMBRA_RUNGS);
    for (int rung = 0; rung < PENUMBRA_RUNGS; rung++) {
        Vec2 point = vec2_lerp(from, to, (float)rung / (PENUMBRA_RUNGS - 1));
        float width_m = canvas_pixel(canvas) + PENUMBRA * vec2_distance(corner, point);
        Color light = light_at(tones, vec2_distance(eye, point), own);
        batch_corner(batch, point, light);
        batch_corner(batch, vec2_add_scaled(point, dark, width_m), color_fade(light, 0));
    }
    batch_ladder(batch, first, PENUMBRA_RUNGS, 2);
}

/* Opaque, so that the sight of several eyes joins without doubling. */
static void draw_sight(const RenderContext *scene, Cone sight, bool own)
{
    const Tones tones = tones_of(scene);
    const float range_m = sight.range_m;
    Outline outline;
    outline_trace(&outline, scene->view->terrain, sight);
    Fan fan = {sight.eye, outline.points, outline.count};
    for (int i = 0; i + 1 < fan.count; i++) {
        if (fan_is_shadow_edge(fan, i)) {
            draw_penumbra(scene, sight.eye, fan.points[i], fan.points[i + 1], own);
        }
    }
    fan_fill(scene->canvas, fan, tones.seen, (FanStop){range_m, tones.seen},
             (FanStop){range_m, tones.seen});
    if (own) {
        fan_fill(scene->canvas, fan, tones.underfoot, (FanStop){NEAR_M, tones.near},
                 (FanStop){POOL_M, tones.seen});
    }
}

static void draw_light(const RenderContext *scene)
{
    const EntityRenderStates *states = scene->states;
    const Tuning *tuning = scene->view->tuning;
    if (scene->body != NULL && (scene->body->flags & ENTITY_WARDEN)) {
        draw_sight(scene, cone_make(states->eye, 0, 360, tuning->warden_near), true);
        draw_sight(scene, entity_view_cone(scene->body), true);
        return;
    }
    int lit = 0;
    for (int i = 0; i < scene->view->entity_count && states->has_eye && lit < TEAMMATES_LIT_MAX;
         i++) {
        const EntityView *other = &scene->view->entities[i];
        if (other != scene->body && other->kind == KIND_PLAYER &&
            view_is_friendly(scene->view, other) &&
            scene_shows(scene, other->position, scene->view->tuning->player_sight / 2)) {
            draw_sight(scene, cone_make(other->position, 0, 360, tuning->player_sight), false);
            lit++;
        }
    }
    if (states->has_eye) {
        draw_sight(scene, cone_make(states->eye, 0, 360, tuning->player_sight), true);
    }
}

void ground_draw(const RenderContext *scene)
{
    Vec2 size = vec2_sub(scene->bounds.max, scene->bounds.min);
    Rect screen = {scene->bounds.min.x, scene->bounds.min.y, size.x, size.y};
    paint_rect(scene->canvas, screen,
               scene->states->has_eye ? tones_of(scene).unseen : tones_of(scene).near);
    draw_light(scene);
    paving_draw(scene);
}
