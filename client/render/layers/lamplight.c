/* Pools of light, for decoration only. */
#include "client/canvas/canvas.h"
#include "client/canvas/paint.h"
#include "client/render/layers/layers.h"
#include "shared/vision/outline.h"

#define LAMP COLOR_HEX(0xA8E4FF)
#define REACH_M 14.0F
#define DEPTH_M 0.5F

static Color light_at(Vec2 eye, Vec2 point)
{
    return color_fade(LAMP, 0.5F * (1 - vec2_distance(eye, point) / REACH_M));
}

void lamplight_draw(const RenderContext *scene)
{
    if (!scene->rich || !scene->states->has_eye ||
        (scene->body != NULL && (scene->body->flags & ENTITY_WARDEN))) {
        return;
    }
    Vec2 eye = scene->states->eye;
    Outline outline;
    outline_trace(&outline, scene->view->terrain, cone_make(eye, 0, 360, REACH_M));
    Fan fan = {eye, outline.points, outline.count};
    for (int i = 0; i + 1 < fan.count; i++) {
        Vec2 from = fan.points[i];
        Vec2 to = fan.points[i + 1];
        Color from_light = light_at(eye, from);
        Color to_light = light_at(eye, to);
        if (fan_is_shadow_edge(fan, i) || from_light.a + to_light.a == 0) {
            continue;
        }
        Vec2 inward = vec2_scale(vec2_perp(vec2_direction(to, from)), DEPTH_M);
        Batch *batch = canvas_batch(scene->canvas);
        int first = batch_reserve(batch, 4, 2);
        batch_corner(batch, from, from_light);
        batch_corner(batch, to, to_light);
        batch_corner(batch, vec2_add(to, inward), color_fade(LAMP, 0));
        batch_corner(batch, vec2_add(from, inward), color_fade(LAMP, 0));
        batch_quad(batch, first, first + 1, first + 2, first + 3);
    }
}
