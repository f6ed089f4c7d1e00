/* A View made visible and audible: the camera, renderer, HUD and sound that play and replays share.
 *
 * Each frame: presenter_begin, then move the camera and fill in `frame`, then presenter_advance. */
#pragma once

#include "client/audio/audio.h"
#include "client/hud/hud.h"
#include "client/hud/hud_frame.h"
#include "client/input/input_state.h"
#include "client/settings/settings.h"

typedef struct {
    const Settings *settings;
    Canvas *canvas;
    WorldRenderer *renderer;
    Hud *hud;
    Camera camera;
    HudButtons buttons;
    HudFrame frame; /* Its `view` is NULL while there is nothing to show. */
    bool show_hitboxes;
    bool show_net_graph;
} Presenter;

Presenter presenter_make(const Settings *settings, Canvas *canvas);
void presenter_release(Presenter *presenter);

void presenter_begin(Presenter *presenter, const InputState *input, const View *view,
                     float elapsed_s);

void presenter_advance(Presenter *presenter, Audio *audio, float elapsed_s);

void presenter_draw(Presenter *presenter);

/* Switches an overlay, if that is what the action does. */
void presenter_handle_action(Presenter *presenter, Action action);
