/* The renderer, the HUD and the camera, run together as the window runs them. */
#pragma once

#include "client/hud/hud.h"
#include "client/render/palette.h"

typedef struct {
    WorldRenderer *renderer;
    Hud *hud;
    Camera camera;
    RenderOptions options;
} Projector;

static inline Projector projector_make(void)
{
    return (Projector){world_renderer_create(),
                       hud_create(),
                       camera_make(),
                       {.quality = QUALITY_HIGH, .aim.throwing = WEAPON_NONE}};
}

static inline void projector_release(Projector *projector)
{
    hud_destroy(projector->hud);
    world_renderer_destroy(projector->renderer);
}

/* All of one frame, apart from canvas_end. */
static inline void projector_show(Projector *projector, Canvas *canvas, const View *view,
                                  float elapsed_s)
{
    static const HudButtons buttons = {"WASD", "Shift",
                                       .weapons = {"Left click", "Right click", "Q", "E"}};
    HudFrame frame = {.view = view,
                      .camera = &projector->camera,
                      .renderer = projector->renderer,
                      .aim = projector->options.aim,
                      .buttons = &buttons,
                      .own_vote = HUD_VOTE_NONE,
                      .followed_seat = SEAT_NONE};
    canvas_begin(canvas, PALETTE_NIGHT);
    camera_update(&projector->camera, view, canvas_size(canvas), elapsed_s);
    world_renderer_update(projector->renderer, view, elapsed_s);
    hud_update(projector->hud, &frame, elapsed_s);
    world_renderer_draw(projector->renderer, canvas, view, &projector->camera, projector->options);
    hud_draw(projector->hud, canvas, &frame);
}
