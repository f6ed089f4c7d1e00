#include "client/app/presenter.h"

#include "client/app/button_names.h"

Presenter presenter_make(void)
{
    return (Presenter){
        .stage = world_renderer_create(), .hud = hud_create(), .camera = camera_make()};
}

void presenter_release(Presenter *presenter)
{
    hud_destroy(presenter->hud);
    world_renderer_destroy(presenter->stage);
}

void presenter_begin(Presenter *presenter, const App *app, const View *view, float elapsed_s)
{
    presenter->camera.shakes = app->settings.shake;
    camera_update(&presenter->camera, view, canvas_size(app->canvas), elapsed_s);
    presenter->buttons = button_names(&app->settings.bindings, app->hands.scheme);
    presenter->frame = (HudFrame){
        .view = view,
        .camera = &presenter->camera,
        .stage = presenter->stage,
        .aim.throwing = WEAPON_NONE,
        .buttons = &presenter->buttons,
        .own_vote = HUD_VOTE_NONE,
        .followed_seat = SEAT_NONE,
        .show_scoreboard = app_scene_is_in_front(app) && hands_hold(&app->hands, ACTION_SCOREBOARD),
        .show_net_graph = presenter->show_net_graph,
    };
}

void presenter_advance(Presenter *presenter, App *app, float elapsed_s)
{
    world_renderer_update(presenter->stage, presenter->frame.view, elapsed_s);
    hud_update(presenter->hud, &presenter->frame, elapsed_s);
    app_start_audio(app);
    audio_update(app->audio, presenter->frame.view, presenter->camera.centre);
    app->frames_played++;
}

void presenter_draw(Presenter *presenter, App *app)
{
    if (presenter->frame.view == NULL) {
        return;
    }
    StageOptions options = {(Quality)app->settings.quality, presenter->show_hitboxes,
                            presenter->frame.aim};
    world_renderer_draw(presenter->stage, app->canvas, presenter->frame.view, &presenter->camera,
                        options);
    hud_draw(presenter->hud, app->canvas, &presenter->frame);
}

void presenter_handle_action(Presenter *presenter, Action action)
{
    presenter->show_hitboxes ^= action == ACTION_HITBOXES;
    presenter->show_net_graph ^= action == ACTION_NET_GRAPH;
}
