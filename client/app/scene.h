/* A View made visible and audible: the camera, stage, HUD and sound that play and replays share.
 *
 * Each frame: scene_begin, then move the camera and fill in `frame`, then scene_advance. */
#pragma once

#include "client/app/app.h"
#include "client/hud/hud.h"

typedef struct {
    Stage *stage;
    Hud *hud;
    Camera camera;
    HudButtons buttons;
    HudFrame frame; /* Its `view` is NULL while there is nothing to show. */
    bool show_hitboxes;
    bool show_net_graph;
} Scene;

Scene scene_make(void);
void scene_release(Scene *scene);

void scene_begin(Scene *scene, const App *app, const View *view, float elapsed_s);

/* It counts as a frame of play. */
void scene_advance(Scene *scene, App *app, float elapsed_s);

void scene_draw(Scene *scene, App *app);

/* Switches an overlay, if that is what the action does. */
void scene_handle_action(Scene *scene, Action action);
