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
} StageOptions;

typedef struct Stage Stage;

Stage *stage_create(void);
void stage_destroy(Stage *stage);

/* Call once for each View, with the real time since the last. */
void stage_update(Stage *stage, const View *view, float elapsed_s);

void stage_draw(Stage *stage, Canvas *canvas, const View *view, const Camera *camera,
                StageOptions options);

/* How far the viewer really sees it, from 0 to 1. The server also sends rivals who are only
 * nearly in sight, and those must not show. */
float stage_presence(const Stage *stage, const Sighting *sighting);
