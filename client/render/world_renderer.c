#include "client/render/world_renderer.h"

#include <stdlib.h>

#include "client/render/auto_quality.h"
#include "client/render/ease.h"
#include "client/render/effects.h"
#include "client/render/figures/figure.h"
#include "client/render/layers/cones.h"
#include "client/render/layers/gunnery.h"
#include "client/render/layers/layers.h"
#include "client/render/viewer.h"
#include "shared/base/memory.h"

#define SHAKE_MARGIN_M 1.0F

struct WorldRenderer {
    EntityRenderStates states;
    Particles particles;
    Cones cones;
    Trail trail;
    AutoQuality quality;
    bool has_drawn; /* Since the last update. */
    Rng rng;
    float clock_s;
    int map_serial;
};

WorldRenderer *world_renderer_create(void)
{
    return NEW(WorldRenderer);
}

void world_renderer_destroy(WorldRenderer *renderer)
{
    if (renderer == NULL) {
        return;
    }
    render_states_release(&renderer->states);
    cones_release(&renderer->cones);
    free(renderer);
}

void world_renderer_update(WorldRenderer *renderer, const View *view, float elapsed_s)
{
    if (renderer->map_serial != view->map_serial) {
        renderer->map_serial = view->map_serial;
        renderer->particles = (Particles){0};
        render_states_release(&renderer->states);
    }
    renderer->clock_s = ease_clock(renderer->clock_s, elapsed_s);
    /* A hidden tab's frames are far apart, which says nothing of how fast it can draw. */
    if (renderer->has_drawn) {
        auto_quality_note_frame(&renderer->quality, elapsed_s);
    }
    renderer->has_drawn = false;
    render_states_update(&renderer->states, view, elapsed_s);
    trail_follow(&renderer->trail, view);
    particles_advance(&renderer->particles, elapsed_s);
    for (int i = 0; i < view->event_count; i++) {
        effects_start(&renderer->particles, &renderer->rng, view, &view->events[i]);
    }
}

/* From the floor up. What a player's life depends on comes after the effects, which so never hide
 * it. Bushes come after cones, because the ground under a bush is safe. */
static void draw_layers(WorldRenderer *renderer, const RenderContext *scene)
{
    ground_draw(scene);
    particles_draw_stains(&renderer->particles, scene);
    places_draw(scene);
    walls_draw_shadows(scene);
    walls_draw_low(scene);
    cones_draw_light(&renderer->cones, scene);

    walls_draw_high(scene);
    crates_draw(scene);
    lamplight_draw(scene);
    exhibits_draw(scene);
    bushes_draw_clear_of_body(scene);
    figures_draw(scene, FIGURE_SHADOW);
    figures_draw(scene, FIGURE_BODY);
    bushes_draw_over_body(scene);
    figures_draw(scene, FIGURE_AIRBORNE);
    particles_draw(&renderer->particles, scene);
    motes_draw(scene);
    vignette_draw(scene);
    cones_draw_edges(&renderer->cones, scene);
    figures_draw(scene, FIGURE_SIGNAL);
    throw_arc_draw(scene);
    gunnery_draw(&renderer->trail, scene);
}

void world_renderer_draw(WorldRenderer *renderer, Canvas *canvas, const View *view,
                         const Camera *camera, RenderOptions options)
{
    RenderContext scene = {
        .canvas = canvas,
        .view = view,
        .states = &renderer->states,
        .body = viewer_body(view),
        .aim = options.aim,
        .look = look_of(view),
        .bounds = camera_bounds(camera, SHAKE_MARGIN_M),
        .unit_m = 1 / camera->units_per_m,
        .clock_s = options.reduced_motion ? 0 : renderer->clock_s,
        .still = options.reduced_motion,
        .rich = options.quality == QUALITY_HIGH ||
                (options.quality == QUALITY_AUTO && !renderer->quality.gave_up),
    };
    renderer->has_drawn = true;
    canvas_set_transform(canvas, camera_transform(camera));
    cones_trace(&renderer->cones, &scene);
    draw_layers(renderer, &scene);
    if (options.show_hitboxes) {
        hitboxes_draw(&scene);
    }
    canvas_set_transform(canvas, TRANSFORM_NONE);
}

float world_renderer_presence(const WorldRenderer *renderer, const EntityView *entity)
{
    return render_state_of(&renderer->states, entity->id).presence;
}
