/* The floor, lit where the viewer and their team can see. */
#include "client/canvas/canvas.h"
#include "client/canvas/paint.h"
#include "client/render/layers/layers.h"
#include "client/render/layers/position_noise.h"
#include "shared/vision/outline.h"

#define FLOOR_UNSEEN COLOR_HEX(0x151F35)
#define FLOOR_SEEN COLOR_HEX(0x223A54)
#define FLOOR_NEAR COLOR_HEX(0x2A4A66)
#define FLOOR_UNDERFOOT COLOR_HEX(0x3A6480)
#define NEAR_M 7.0F
#define POOL_M 15.0F
#define PENUMBRA 0.035F /* Its width, as a share of its length. */

enum { SLAB_M = 2, PENUMBRA_RUNGS = 6, TEAMMATES_LIT_MAX = 4 };

static Color light_at(float distance_m, bool own)
{
    if (!own) {
        return FLOOR_SEEN;
    }
    return distance_m < NEAR_M
               ? color_mix(FLOOR_UNDERFOOT, FLOOR_NEAR, distance_m / NEAR_M)
               : color_mix(FLOOR_NEAR, FLOOR_SEEN, (distance_m - NEAR_M) / (POOL_M - NEAR_M));
}

/* A wedge of fading light on the dark side of a shadow's edge, which widens from its corner. */
static void draw_penumbra(Canvas *canvas, Vec2 eye, Vec2 from, Vec2 to, bool own)
{
    bool leaves = vec2_distance_squared(eye, from) < vec2_distance_squared(eye, to);
    Vec2 corner = leaves ? from : to;
    Vec2 dark = vec2_perp(vec2_direction(to, from));
    Batch *batch = canvas_batch(canvas);
    int first = batch_reserve(batch, 2 * PENUMBRA_RUNGS, 2 * PENUMBRA_RUNGS);
    for (int rung = 0; rung < PENUMBRA_RUNGS; rung++) {
        Vec2 point = vec2_lerp(from, to, (float)rung / (PENUMBRA_RUNGS - 1));
        float width_m = canvas_pixel(canvas) + PENUMBRA * vec2_distance(corner, point);
        Color light = light_at(vec2_distance(eye, point), own);
        batch_corner(batch, point, light);
        batch_corner(batch, vec2_add_scaled(point, dark, width_m), color_fade(light, 0));
    }
    batch_ladder(batch, first, PENUMBRA_RUNGS, 2);
}

/* Opaque, so that the sight of several eyes joins without doubling. */
static void draw_sight(const RenderContext *scene, Vec2 eye, bool own)
{
    float range_m = scene->view->tuning->player_sight;
    Outline outline;
    outline_trace(&outline, scene->view->terrain, cone_make(eye, 0, 360, range_m));
    Fan fan = {eye, outline.points, outline.count};
    for (int i = 0; i + 1 < fan.count; i++) {
        if (fan_is_shadow_edge(fan, i)) {
            draw_penumbra(scene->canvas, eye, fan.points[i], fan.points[i + 1], own);
        }
    }
    fan_fill(scene->canvas, fan, FLOOR_SEEN, (FanStop){range_m, FLOOR_SEEN},
             (FanStop){range_m, FLOOR_SEEN});
    if (own) {
        fan_fill(scene->canvas, fan, FLOOR_UNDERFOOT, (FanStop){NEAR_M, FLOOR_NEAR},
                 (FanStop){POOL_M, FLOOR_SEEN});
    }
}

static void draw_light(const RenderContext *scene)
{
    const EntityRenderStates *states = scene->states;
    int lit = 0;
    for (int i = 0; i < scene->view->entity_count && states->has_eye && lit < TEAMMATES_LIT_MAX;
         i++) {
        const EntityView *other = &scene->view->entities[i];
        if (other != scene->body && other->kind == KIND_PLAYER &&
            view_is_friendly(scene->view, other) &&
            scene_shows(scene, other->position, scene->view->tuning->player_sight / 2)) {
            draw_sight(scene, other->position, false);
            lit++;
        }
    }
    if (states->has_eye) {
        draw_sight(scene, states->eye, true);
    }
}

/* Now and then a crack across a corner, or a tuft of grass in a joint. */
static void draw_wear(Canvas *canvas, Rect slab, Rng *grain)
{
    int wear = rng_below(grain, 9);
    Vec2 root = vec2(slab.x + rng_range(grain, 0.4F, 1.5F), slab.y);
    if (wear == 0) {
        Vec2 crack[4] = {root};
        for (int i = 1; i < 4; i++) {
            crack[i] = vec2_add(crack[i - 1], vec2_from_angle(0.28F, rng_range(grain, 40, 150)));
        }
        paint_path(canvas, crack, 4, 0.035F, color_fade(PALETTE_NIGHT, 0.3F));
    }
    for (int blade = -1; wear == 1 && blade <= 1; blade++) {
        Vec2 foot = vec2(root.x + 0.06F * (float)blade, root.y + 0.03F);
        Vec2 tip =
            vec2_add(foot, vec2_from_angle(rng_range(grain, 0.2F, 0.34F), 28 * (float)blade - 90));
        paint_streak(canvas, tip, foot, 0.05F, color_fade(PALETTE_GOOD, 0.2F));
    }
}

static void draw_slab(const RenderContext *scene, int x, int y)
{
    const float joint = maxf(0.04F, canvas_pixel(scene->canvas));
    Rect slab = {(float)x, (float)y, SLAB_M, SLAB_M};
    Rng grain = grain_at(x, y);
    float tone = rng_range(&grain, -1, 1);
    if (scene->rich && fabsf(tone) > 0.45F) {
        paint_rect(scene->canvas, slab,
                   tone > 0 ? color_fade(PALETTE_ACCENT, 0.022F * tone)
                            : color_fade(PALETTE_BLACK, -0.075F * tone));
    }
    if (scene->rich) {
        draw_wear(scene->canvas, slab, &grain);
    }
    paint_rect(scene->canvas, (Rect){slab.x, slab.y, joint, SLAB_M},
               color_fade(PALETTE_NIGHT, 0.22F));
}

/* Paving in running bond, which shows motion without competing with anything. */
static void draw_paving(const RenderContext *scene, Rect screen)
{
    const float joint = maxf(0.04F, canvas_pixel(scene->canvas));
    int left = floor_to_int(screen.x / SLAB_M) - 1;
    int right = floor_to_int((screen.x + screen.width) / SLAB_M);
    int bottom = floor_to_int((screen.y + screen.height) / SLAB_M);
    for (int row = floor_to_int(screen.y / SLAB_M); row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            draw_slab(scene, column * SLAB_M + (row & 1), row * SLAB_M);
        }
        paint_rect(scene->canvas, (Rect){screen.x, (float)(row * SLAB_M), screen.width, joint},
                   color_fade(PALETTE_NIGHT, 0.22F));
    }
}

void ground_draw(const RenderContext *scene)
{
    Vec2 size = vec2_sub(scene->bounds.max, scene->bounds.min);
    Rect screen = {scene->bounds.min.x, scene->bounds.min.y, size.x, size.y};
    paint_rect(scene->canvas, screen, scene->states->has_eye ? FLOOR_UNSEEN : FLOOR_SEEN);
    draw_light(scene);
    draw_paving(scene, screen);
}
