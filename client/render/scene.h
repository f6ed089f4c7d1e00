/* What every layer and figure of the world is drawn from. The canvas is set to metres. */
#pragma once

#include "client/canvas/paint.h"
#include "client/render/aim.h"
#include "client/render/entity_render_state.h"
#include "client/render/look.h"
#include "client/render/palette.h"
#include "shared/game/view.h"

/* How far up the screen a thing is drawn for each metre of its height. */
#define SCENE_LIFT 0.32F

typedef struct {
    Canvas *canvas;
    const View *view;
    const EntityRenderStates *states;
    const EntityView *body; /* The viewer's, or NULL. */
    Aim aim;
    Look look;
    Box bounds;   /* The ground on screen. */
    float unit_m; /* One layout unit, for text that keeps its size at any zoom. */
    float clock_s;
    bool rich;  /* False at low quality, which leaves out only decoration. */
    bool still; /* Nothing flashes, pulses or drifts. */
} RenderContext;

static inline bool scene_shows(const RenderContext *scene, Vec2 point, float reach_m)
{
    return box_overlaps(scene->bounds, box_around(point, reach_m));
}

static inline Vec2 scene_lifted(Vec2 ground, float height_m)
{
    return vec2(ground.x, ground.y - height_m * SCENE_LIFT);
}

/* The ground is brightest near the viewer. */
static inline Color scene_lit(const RenderContext *scene, Color color, Vec2 point)
{
    const float reach_m = 19;
    const EntityRenderStates *states = scene->states;
    float far = states->has_eye ? vec2_distance(states->eye, point) / reach_m : 0.4F;
    return color_mix(color, PALETTE_NIGHT, 0.46F * minf(far, 1));
}

static inline void scene_glow(const RenderContext *scene, Vec2 centre, float radius_m, Color color)
{
    if (scene->rich) {
        paint_glow(scene->canvas, centre, radius_m, color);
    }
}
