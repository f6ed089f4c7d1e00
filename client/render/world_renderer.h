/* Draws the world that a View describes, and keeps the effects that its events start. */
#pragma once

#include "client/canvas/canvas.h"
#include "client/render/aim.h"
#include "client/render/camera.h"
#include "shared/game/view.h"

typedef enum {
    QUALITY_AUTO, /* High, until the frames prove too slow for it. */
    QUALITY_LOW,
    QUALITY_HIGH
} Quality;

typedef struct {
    Quality quality;
    bool show_hitboxes;
    Aim aim;
    bool reduced_motion;
} RenderOptions;

typedef struct WorldRenderer WorldRenderer;

WorldRenderer *world_renderer_create(void);
void world_renderer_destroy(WorldRenderer *renderer);

/* Call once for each View, with the real time since the last. */
void world_renderer_update(WorldRenderer *renderer, const View *view, float elapsed_s);

void world_renderer_draw(WorldRenderer *renderer, Canvas *canvas, const View *view,
                         const Camera *camera, RenderOptions options);

/* How far the viewer really sees it, from 0 to 1. The server also sends rivals who are only
 * nearly in sight, and those must not show. */
float world_renderer_presence(const WorldRenderer *renderer, const EntityView *entity);
