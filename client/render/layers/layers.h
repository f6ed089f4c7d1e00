/* The renderer's layers that keep nothing between frames. Each noun has a file of its own. */
#pragma once

#include "client/render/scene.h"

/* The floor, lit where the viewer's side can see it. */
void ground_draw(const RenderContext *scene);

void paving_draw(const RenderContext *scene);

/* Exits, stations and signs. */
void places_draw(const RenderContext *scene);

void walls_draw_shadows(const RenderContext *scene);
void walls_draw_low(const RenderContext *scene);
void walls_draw_high(const RenderContext *scene);

/* The viewer's light on the walls and crates that face them. */
void lamplight_draw(const RenderContext *scene);

/* Specks that drift with the wind. */
void motes_draw(const RenderContext *scene);

void crates_draw(const RenderContext *scene);

/* The collision station's shapes. */
void exhibits_draw(const RenderContext *scene);

/* Whoever shows in a bush shows on top of it, but a bush that the viewer touches covers them, and
 * is translucent. */
void bushes_draw_clear_of_body(const RenderContext *scene);
void bushes_draw_over_body(const RenderContext *scene);

void vignette_draw(const RenderContext *scene);
void throw_arc_draw(const RenderContext *scene);
void hitboxes_draw(const RenderContext *scene);

/* Of anything that the viewer's body overlaps, out of 255. */
#define TOUCHED_ALPHA 150

static inline bool scene_body_touches(const RenderContext *scene, Shape shape)
{
    return scene->body != NULL &&
           shape_overlaps(shape_circle((Circle){scene->body->position, PLAYER_RADIUS_M}), shape);
}
