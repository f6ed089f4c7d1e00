#include "client/app/scene.h"

#include "client/app/button_names.h"

Scene scene_make(void)
{
    return (Scene){.stage = stage_create(), .hud = hud_create(), .camera = camera_make()};
}

void scene_release(Scene *scene)
{
    hud_destroy(scene->hud);
    stage_destroy(scene->stage);
}

void scene_begin(Scene *scene, const App *app, const View *view, float elapsed_s)
{
    scene->camera.shakes = app->settings.shake;
    camera_update(&scene->camera, view, canvas_size(app->canvas), elapsed_s);
    scene->buttons = button_names(&app->settings.bindings, app->hands.scheme);
    scene->frame = (HudFrame){
        .view = view,
        .camera = &scene->camera,
        .stage = scene->stage,
        .aim.throwing = WEAPON_NONE,
        .buttons = &scene->buttons,
        .own_vote = HUD_VOTE_NONE,
        .followed_seat = SEAT_NONE,
        .show_scoreboard = app_scene_is_in_front(app) && hands_hold(&app->hands, ACTION_SCOREBOARD),
        .show_net_graph = scene->show_net_graph,
    };
}

void scene_advance(Scene *scene, App *app, float elapsed_s)
{
    stage_update(scene->stage, scene->frame.view, elapsed_s);
    hud_update(scene->hud, &scene->frame, elapsed_s);
    app_start_audio(app);
    audio_update(app->audio, scene->frame.view, scene->camera.centre);
    app->frames_played++;
}

void scene_draw(Scene *scene, App *app)
{
    if (scene->frame.view == NULL) {
        return;
    }
    StageOptions options = {(Quality)app->settings.quality, scene->show_hitboxes, scene->frame.aim};
    stage_draw(scene->stage, app->canvas, scene->frame.view, &scene->camera, options);
    hud_draw(scene->hud, app->canvas, &scene->frame);
}

void scene_handle_action(Scene *scene, Action action)
{
    scene->show_hitboxes ^= action == ACTION_HITBOXES;
    scene->show_net_graph ^= action == ACTION_NET_GRAPH;
}
