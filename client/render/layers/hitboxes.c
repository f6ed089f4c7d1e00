/* The debug overlay of hitboxes and sight lines. */
#include "client/render/layers/layers.h"
#include "client/render/shape_paint.h"
#include "shared/game/weapon_geometry.h"
#include "shared/vision/sight.h"

#define LINE_M 0.04F
#define VELOCITY_SHOWN_S 0.25F

static void draw_terrain(const RenderContext *scene)
{
    const Terrain *terrain = scene->view->terrain;
    for (int i = 0; i < terrain_obstacle_count(terrain); i++) {
        Shape shape = obstacle_shape(terrain_obstacle(terrain, i));
        if (box_overlaps(scene->bounds, shape_bounds(shape))) {
            shape_paint_outline(scene->canvas, shape, LINE_M, PALETTE_ACCENT);
        }
    }
    for (int i = 0; i < terrain_bush_count(terrain); i++) {
        Shape shape = bush_shape(terrain_bush(terrain, i));
        if (box_overlaps(scene->bounds, shape_bounds(shape))) {
            shape_paint_outline(scene->canvas, shape, LINE_M, PALETTE_ACCENT);
        }
    }
}

/* Red to a player who is seen, and grey as far as it gets to one who is in range but is not. */
static void draw_sight_line(const RenderContext *scene, const EntityView *watcher, Vec2 target)
{
    const View *view = scene->view;
    Vec2 eye = watcher->position;
    if (!vec2_within(eye, target, watcher->range_m)) {
        return;
    }
    Cone cone = cone_make(eye, watcher->facing_deg, watcher->fov_deg, watcher->range_m);
    bool seen = sight_sees(view->terrain, cone, target, view->tuning->world_bush_reveal);
    Vec2 end = vec2_lerp(eye, target, terrain_ray(view->terrain, eye, target, RAY_SIGHT).fraction);
    Color color = seen ? PALETTE_DANGER : PALETTE_TEXT_DIM;
    paint_line(scene->canvas, eye, end, LINE_M, color);
    paint_disc(scene->canvas, end, 2.5F * LINE_M, color);
}

static void draw_body(const RenderContext *scene, const EntityView *body)
{
    const View *view = scene->view;
    paint_ring(scene->canvas, body->position, kind_radius_m(body->kind), LINE_M, PALETTE_GOOD);
    paint_line(scene->canvas, body->position,
               vec2_add_scaled(body->position, body->velocity, VELOCITY_SHOWN_S), LINE_M,
               color_fade(PALETTE_GOOD, 0.6F));
    if (body->kind != KIND_PLAYER) {
        return;
    }
    if (body->action_ticks > 0) {
        float blade_deg = sword_blade_deg(body->facing_deg, body->action_ticks, view->tuning);
        paint_line(scene->canvas, body->position,
                   vec2_add(body->position, vec2_from_angle(view->tuning->sword_reach, blade_deg)),
                   2 * LINE_M, PALETTE_DANGER);
    }
    for (int i = 0; i < view->entity_count; i++) {
        if (kind_is_creature(view->entities[i].kind)) {
            draw_sight_line(scene, &view->entities[i], body->position);
        }
    }
}

void hitboxes_draw(const RenderContext *scene)
{
    draw_terrain(scene);
    for (int i = 0; i < scene->view->entity_count; i++) {
        const EntityView *entity = &scene->view->entities[i];
        if (scene_shows(scene, entity->position, 2) &&
            render_state_of(scene->states, entity->id).presence > 0) {
            draw_body(scene, entity);
        }
    }
}
