/* Bushes, which turn see-through over the viewer. */
#include "client/canvas/paint.h"
#include "client/render/layers/layers.h"
#include "shared/math/rng.h"

#define LEAF_DARK COLOR_HEX(0x145A48)
#define LEAF COLOR_HEX(0x23855C)
#define LEAF_LIGHT COLOR_HEX(0x62C97E)

enum { RIM_POINTS = 60, LEAVES_MAX = 48 };

/* The centre, and then the mask's last solid pixel along each of many spokes. */
typedef struct {
    Vec2 points[RIM_POINTS + 2];
} Rim;

/* A bush is solid for 60% of the way to its square's sides, and ends by them. */
static float reach_along(PlacedMask mask, Vec2 spoke)
{
    float inside = mask.size_m * 0.3F;
    float outside = mask.size_m * 0.52F;
    for (int halving = 0; halving < 4; halving++) {
        float middle = (inside + outside) / 2;
        bool solid = placed_mask_contains(mask, vec2_add_scaled(mask.centre, spoke, middle));
        *(solid ? &inside : &outside) = middle;
    }
    return (inside + outside) / 2;
}

static Rim rim_of(PlacedMask mask)
{
    Rim rim = {{mask.centre}};
    Vec2 turn = vec2_from_angle(1, 360.0F / RIM_POINTS);
    Vec2 spoke = vec2(1, 0);
    for (int i = 1; i <= RIM_POINTS; i++) {
        rim.points[i] = vec2_add_scaled(mask.centre, spoke, reach_along(mask, spoke));
        spoke = vec2_from_frame(spoke, turn);
    }
    rim.points[RIM_POINTS + 1] = rim.points[1];
    return rim;
}

static void fill_rim(Canvas *canvas, const Rim *rim, Color color)
{
    Fan fan = {rim->points[0], rim->points + 1, RIM_POINTS + 1};
    FanStop stop = {TERRAIN_THING_SIZE_MAX_M, color};
    fan_fill(canvas, fan, color, stop, stop);
}

/* They spiral inward by the golden angle, and are lighter toward the top and the moon. */
static void draw_leaves(const RenderContext *scene, const Bush *bush, const Rim *rim)
{
    Rng rng = rng_make(bush->seed);
    int count = clamp_int((int)(bush->size_m * (scene->rich ? 14 : 8)), 8, LEAVES_MAX);
    for (int i = 0; i < count; i++) {
        float outward = sqrtf(1 - (float)i / (float)count);
        Vec2 reach = vec2_sub(rim->points[1 + i * 23 % RIM_POINTS], bush->centre);
        float sway_deg = 7 * angle_sin(scene->clock_s * 90 + (float)i * 50);
        float moon = -vec2_dot(vec2_normalize(reach), vec2(0.55F, 0.8F)) * outward;
        float light = 0.85F - 0.6F * outward + 0.3F * moon + rng_range(&rng, -0.12F, 0.12F);
        Pose leaf = pose_make(scene->canvas, vec2_add_scaled(bush->centre, reach, outward * 0.72F),
                              vec2_angle(reach) + sway_deg + rng_range(&rng, -25, 25),
                              bush->size_m * 0.125F);
        Color color = light < 0.5F ? color_mix(LEAF_DARK, LEAF, 0.3F + light * 1.4F)
                                   : color_mix(LEAF, LEAF_LIGHT, light * 2 - 1);
        pose_polygon(
            leaf,
            POINTS({1, 0}, {0.3F, 0.5F}, {-0.4F, 0.5F}, {-1, 0}, {-0.4F, -0.5F}, {0.3F, -0.5F}),
            scene_lit(scene, color, bush->centre));
    }
}

static void draw_bushes(const RenderContext *scene, bool touched)
{
    const Terrain *terrain = scene->view->terrain;
    for (int i = 0; i < terrain_bush_count(terrain); i++) {
        const Bush *bush = terrain_bush(terrain, i);
        if (!scene_shows(scene, bush->centre, bush->size_m) ||
            scene_body_touches(scene, bush_shape(bush)) != touched) {
            continue;
        }
        Rim rim = rim_of(bush_shape(bush).mask);
        if (touched) {
            fill_rim(scene->canvas, &rim, color_fade(LEAF_DARK, TOUCHED_ALPHA / 255.0F));
            paint_loop(scene->canvas, rim.points + 1, RIM_POINTS, 0.06F, LEAF_LIGHT);
        } else {
            scene_glow(scene, vec2_add(bush->centre, vec2(0.2F, 0.3F)), bush->size_m * 0.8F,
                       PALETTE_NIGHT);
            Color shade = scene_lit(scene, LEAF_DARK, bush->centre);
            fill_rim(scene->canvas, &rim, shade);
            paint_loop(scene->canvas, rim.points + 1, RIM_POINTS, 0.05F, shade);
            draw_leaves(scene, bush, &rim);
        }
    }
}

void bushes_draw_clear_of_body(const RenderContext *scene)
{
    draw_bushes(scene, false);
}

void bushes_draw_over_body(const RenderContext *scene)
{
    draw_bushes(scene, true);
}
