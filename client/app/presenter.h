/* A View made visible and audible: the camera, stage, HUD and sound that play and replays share.
 *
 * Each frame: presenter_begin, then move the camera and fill in `frame`, then presenter_advance. */
#pragma once

#include "client/app/app.h"
#include "client/hud/hud.h"

typedef struct {
    WorldRenderer *stage;
    Hud *hud;
    Camera camera;
    HudButtons buttons;
    HudFrame frame; /* Its `view` is NULL while there is nothing to show. */
    bool show_hitboxes;
    bool show_net_graph;
} Presenter;

Presenter presenter_make(void);
void presenter_release(Presenter *presenter);

void presenter_begin(Presenter *presenter, const App *app, const View *view, float elapsed_s);

/* It counts as a frame of play. */
void presenter_advance(Presenter *presenter, App *app, float elapsed_s);

void presenter_draw(Presenter *presenter, App *app);

/* Switches an overlay, if that is what the action does. */
void presenter_handle_action(Presenter *presenter, Action action);
