#include "client/app/presenter.h"

#include "client/app/button_names.h"

Presenter presenter_make(const Settings *settings, Canvas *canvas)
{
    return (Presenter){.settings = settings,
                       .canvas = canvas,
                       .renderer = world_renderer_create(),
                       .hud = hud_create(),
                       .camera = camera_make()};
}

void presenter_release(Presenter *presenter)
{
    hud_destroy(presenter->hud);
    world_renderer_destroy(presenter->renderer);
}

void presenter_begin(Presenter *presenter, const InputState *input, const View *view,
                     float elapsed_s)
{
    presenter->camera.shakes = presenter->settings->shake && !presenter->settings->reduced_motion;
    camera_update(&presenter->camera, view, canvas_size(presenter->canvas), elapsed_s);
    presenter->buttons = button_names_in_use(&presenter->settings->bindings, input);
    presenter->frame = (HudFrame){
        .view = view,
        .camera = &presenter->camera,
        .renderer = presenter->renderer,
        .aim.throwing = WEAPON_NONE,
        .buttons = &presenter->buttons,
        .own_vote = HUD_VOTE_NONE,
        .followed_seat = SEAT_NONE,
        .show_scoreboard = input_state_held(input, ACTION_SCOREBOARD),
        .by_touch = input->by_touch,
        .reduced_motion = presenter->settings->reduced_motion,
        .sound_markers = presenter->settings->sound_markers,
        .show_net_graph = presenter->show_net_graph,
    };
}

void presenter_advance(Presenter *presenter, Audio *audio, float elapsed_s)
{
    world_renderer_update(presenter->renderer, presenter->frame.view, elapsed_s);
    hud_update(presenter->hud, &presenter->frame, elapsed_s);

    audio_update(audio, presenter->frame.view, presenter->camera.centre);
}

void presenter_draw(Presenter *presenter)
{
    if (presenter->frame.view == NULL) {
        return;
    }
    RenderOptions options = {(Quality)presenter->settings->quality, presenter->show_hitboxes,
                             presenter->frame.aim, presenter->settings->reduced_motion};
    world_renderer_draw(presenter->renderer, presenter->canvas, presenter->frame.view,
                        &presenter->camera, options);
    hud_draw(presenter->hud, presenter->canvas, &presenter->frame);
}

void presenter_handle_action(Presenter *presenter, Action action)
{
    presenter->show_hitboxes ^= action == ACTION_HITBOXES;
    presenter->show_net_graph ^= action == ACTION_NET_GRAPH;
}
