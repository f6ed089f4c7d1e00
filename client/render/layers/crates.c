/* Crates, drawn from the terrain. */
#include "client/canvas/paint.h"
#include "client/render/layers/layers.h"

#define WOOD COLOR_HEX(0x8A6347)
#define WOOD_LIGHT COLOR_HEX(0xC0925F)
#define WOOD_DARK COLOR_HEX(0x4A3230)

static void draw_shadow(const RenderContext *scene, TurnedBox box)
{
    Vec2 corners[4];
    box.centre = vec2_add(box.centre, vec2(0.18F, 0.28F));
    turned_box_corners(box, corners);
    paint_soft_polygon(scene->canvas, corners, 4, 0.4F, color_fade(PALETTE_NIGHT, 0.55F));
}

/* The whole footprint is its dark sides, and the lid lies a little way up the screen within it. */
static void draw_crate(const RenderContext *scene, TurnedBox box)
{
    Vec2 corners[4];
    turned_box_corners(box, corners);
    paint_polygon(scene->canvas, corners, 4, WOOD_DARK);

    float inset_m = minf(0.13F, minf(box.half_size.x, box.half_size.y) / 3);
    float x = box.half_size.x - inset_m;
    float y = box.half_size.y - inset_m;
    Pose lid = {scene->canvas, vec2(box.centre.x, box.centre.y - inset_m * 0.6F), box.axis, 1};
    pose_polygon(lid, POINTS({-x, -y}, {x, -y}, {x, y}, {-x, y}),
                 scene_lit(scene, WOOD, box.centre));
    int planks = clamp_int((int)(y * 6), 2, 16);
    for (int i = 1; scene->rich && i < planks; i++) {
        float across = lerpf(-y, y, (float)i / (float)planks);
        pose_path(lid, POINTS({-x, across}, {x, across}), 0.03F, color_fade(WOOD_DARK, 0.6F));
    }
    pose_path(lid, POINTS({-x, -y}, {x, y}), 0.12F,
              scene_lit(scene, color_mix(WOOD, WOOD_LIGHT, 0.6F), box.centre));
    pose_loop(lid, POINTS({-x, -y}, {x, -y}, {x, y}, {-x, y}), 0.1F,
              scene_lit(scene, WOOD_LIGHT, box.centre));
}

static void for_each_crate(const RenderContext *scene,
                           void (*draw)(const RenderContext *, TurnedBox))
{
    const Terrain *terrain = scene->view->terrain;
    for (int i = 0; i < terrain_obstacle_count(terrain); i++) {
        const Obstacle *obstacle = terrain_obstacle(terrain, i);
        const EntityView *entity =
            obstacle->tag != ENTITY_NONE ? view_find(scene->view, obstacle->tag) : NULL;
        const bool has_figure = entity != NULL && kind_has(entity->kind, TRAIT_CHANGES);
        if (obstacle->kind == OBSTACLE_CRATE && !has_figure &&
            scene_shows(scene, obstacle->box.centre, vec2_length(obstacle->box.half_size))) {
            draw(scene, obstacle->box);
        }
    }
}

void crates_draw(const RenderContext *scene)
{
    for_each_crate(scene, draw_shadow);
    for_each_crate(scene, draw_crate);
}
