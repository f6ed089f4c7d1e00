#include "client/render/world_renderer.h"

#include <stdlib.h>

#include "client/render/ease.h"
#include "client/render/effects.h"
#include "client/render/figures/figure.h"
#include "client/render/governor.h"
#include "client/render/layers/cones.h"
#include "client/render/layers/layers.h"
#include "client/render/viewer.h"
#include "shared/base/memory.h"

#define SHAKE_MARGIN_M 1.0F

struct WorldRenderer {
    Cast cast;
    Particles particles;
    Cones cones;
    Governor governor;
    Rng rng;
    float clock_s;
    int map_serial;
};

WorldRenderer *world_renderer_create(void)
{
    return NEW(WorldRenderer);
}

void world_renderer_destroy(WorldRenderer *stage)
{
    if (stage == NULL) {
        return;
    }
    cast_release(&stage->cast);
    cones_release(&stage->cones);
    free(stage);
}

void world_renderer_update(WorldRenderer *stage, const View *view, float elapsed_s)
{
    if (stage->map_serial != view->map_serial) {
        stage->map_serial = view->map_serial;
        stage->particles = (Particles){0};
        cast_release(&stage->cast);
    }
    stage->clock_s = ease_clock(stage->clock_s, elapsed_s);
    governor_note_frame(&stage->governor, elapsed_s);
    cast_update(&stage->cast, view, elapsed_s);
    particles_advance(&stage->particles, elapsed_s);
    for (int i = 0; i < view->event_count; i++) {
        effects_start(&stage->particles, &stage->rng, view, &view->events[i]);
    }
}

/* From the floor up. What a player's life depends on comes after the effects, which so never hide
 * it. Bushes come after cones, because the ground under a bush is safe. */
static void draw_layers(WorldRenderer *stage, const Scene *scene)
{
    ground_draw(scene);
    particles_draw_stains(&stage->particles, scene);
    places_draw(scene);
    walls_draw_shadows(scene);
    walls_draw_low(scene);
    cones_draw_light(&stage->cones, scene);

    walls_draw_high(scene);
    crates_draw(scene);
    lamplight_draw(scene);
    exhibits_draw(scene);
    bushes_draw_clear_of_body(scene);
    figures_draw(scene, FIGURE_SHADOW);
    figures_draw(scene, FIGURE_BODY);
    bushes_draw_over_body(scene);
    figures_draw(scene, FIGURE_AIRBORNE);
    particles_draw(&stage->particles, scene);
    motes_draw(scene);
    vignette_draw(scene);
    cones_draw_edges(&stage->cones, scene);
    figures_draw(scene, FIGURE_SIGNAL);
    throw_arc_draw(scene);
}

void world_renderer_draw(WorldRenderer *stage, Canvas *canvas, const View *view,
                         const Camera *camera, StageOptions options)
{
    Scene scene = {
        .canvas = canvas,
        .view = view,
        .cast = &stage->cast,
        .body = viewer_body(view),
        .aim = options.aim,
        .bounds = camera_bounds(camera, SHAKE_MARGIN_M),
        .unit_m = 1 / camera->units_per_m,
        .clock_s = stage->clock_s,
        .rich = options.quality == QUALITY_HIGH ||
                (options.quality == QUALITY_AUTO && !stage->governor.gave_up),
    };
    canvas_set_transform(canvas, camera_transform(camera));
    cones_trace(&stage->cones, &scene);
    draw_layers(stage, &scene);
    if (options.show_hitboxes) {
        hitboxes_draw(&scene);
    }
    canvas_set_transform(canvas, TRANSFORM_NONE);
}

float world_renderer_presence(const WorldRenderer *stage, const EntityView *sighting)
{
    return cast_actor(&stage->cast, sighting->id).presence;
}
