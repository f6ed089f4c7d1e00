/* Plays a recording. The arrows, Space and V work the player, whatever they are bound to in play.
 */
#include <math.h>

#include "client/app/presenter.h"
#include "client/app/spectator.h"
#include "client/replay/replay.h"
#include "client/screens/screens.h"
#include "client/ui/placard.h"
#include "client/ui/playback_bar.h"
#include "shared/platform/file_source.h"
#include "shared/platform/log.h"

#define SKIP_S 10.0
#define LOST_MAP_HEIGHT 150.0F /* Of its notice, above the foot of the screen. */

typedef struct {
    Replay *replay;
    Presenter presenter;
    Spectator spectator;
    Hands hands; /* Given only the events that the bar has no use for. */
    bool dragging;
} Playback;

static void tell_of_gap(App *app, Replay *replay)
{
    ReplayGap gap;
    if (replay_take_gap(replay, &gap)) {
        int start = (int)gap.start_s;
        int end = (int)gap.end_s;
        Error line;
        error_set(&line, "skipped %d:%02d to %d:%02d, where the recording is damaged", start / 60,
                  start % 60, end / 60, end % 60);
        log_warning("%s", line.text);
        toast_show(&app->toast, line.text);
    }
}

static void update(App *app, void *state, float elapsed_s)
{
    Playback *playback = state;
    Presenter *presenter = &playback->presenter;
    replay_advance(playback->replay, playback->dragging ? 0 : elapsed_s);
    if (!playback->dragging) {
        tell_of_gap(app, playback->replay);
    }
    ChatLine line;
    while (replay_take_chat(playback->replay, &line)) {
        hud_add_chat(presenter->hud, &line);
    }
    const View *view = replay_view(playback->replay);
    presenter_begin(presenter, app, view, elapsed_s);
    if (view->seat != SEAT_NONE) {
        playback->spectator = (Spectator){.seat = view->seat};
        camera_follow(&presenter->camera, view, view->seat, vec2(0, 0), elapsed_s);
    } else {
        spectator_steer(&playback->spectator, &playback->hands, &presenter->camera, view,
                        elapsed_s);
        presenter->frame.followed_seat = spectator_followed_seat(&playback->spectator, view);
    }
    hands_end_frame(&playback->hands, elapsed_s);
    presenter_advance(presenter, app, elapsed_s);
    if (replay_status(playback->replay).ended && app->options->frames == 0 &&
        app_is_unattended(app)) {
        app_quit(app);
    }
}

static void draw(App *app, void *state)
{
    Playback *playback = state;
    const View *view = playback->presenter.frame.view;
    ReplayStatus status = replay_status(playback->replay);
    const PlayerInfo *viewer = view != NULL ? view_player_info(view, view->seat) : NULL;
    presenter_draw(&playback->presenter, app);
    playback_bar_draw(app->canvas, (PlaybackLook){
                                       .position_s = status.position_s,
                                       .duration_s = status.duration_s,
                                       .speed = status.speed,
                                       .paused = status.paused || status.ended,
                                       .viewpoint = viewer != NULL ? viewer->name : "All-seeing",
                                       .on_pad = app->hands.scheme == SCHEME_GAMEPAD,
                                   });
    for (int i = 0; i < status.gap_count && status.duration_s > 0; i++) {
        playback_bar_draw_gap(app->canvas, (float)(status.gaps[i].start_s / status.duration_s),
                              (float)(status.gaps[i].end_s / status.duration_s));
    }
    if (status.map_is_lost) {
        placard_draw(app->canvas, canvas_size(app->canvas).y - LOST_MAP_HEIGHT,
                     "This part's map is damaged, so its walls and bushes are not shown",
                     PLACARD_NO_PROGRESS);
    }
}

static void work(App *app, Replay *replay, PlaybackPart part)
{
    ReplayStatus status = replay_status(replay);
    if (part == PLAYBACK_PAUSE) {
        if (status.ended) {
            replay_seek(replay, 0);
        }
        replay_set_paused(replay, !status.paused && !status.ended);
    } else if (part == PLAYBACK_SLOWER || part == PLAYBACK_FASTER) {
        replay_set_speed(replay, status.speed * (part == PLAYBACK_FASTER ? 2 : 0.5));
    } else if (part == PLAYBACK_NEXT_VIEW) {
        replay_follow_next(replay, 1);
    } else if (part == PLAYBACK_CLOSE) {
        app_close(app);
    }
}

static PlaybackPart part_for_button(const ScreenEvent *event)
{
    static const PlaybackPart parts[] = {
        [MENU_KEY_UP] = PLAYBACK_FASTER,    [MENU_KEY_DOWN] = PLAYBACK_SLOWER,
        [MENU_KEY_LEFT] = PLAYBACK_SEEK,    [MENU_KEY_RIGHT] = PLAYBACK_SEEK,
        [MENU_KEY_CHOOSE] = PLAYBACK_PAUSE, [MENU_KEY_BACK] = PLAYBACK_CLOSE};
    const SDL_Event *sdl = event->sdl;
    SDL_Keycode key = sdl->type == SDL_KEYDOWN ? sdl->key.keysym.sym : SDLK_UNKNOWN;
    bool pad_button = sdl->type == SDL_CONTROLLERBUTTONDOWN;
    if (key == SDLK_v ||
        (pad_button && sdl->cbutton.button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER)) {
        return PLAYBACK_NEXT_VIEW;
    }
    if (key == SDLK_SPACE) {
        return PLAYBACK_PAUSE;
    }
    /* Menus also step by Tab and the stick, which here show the scores and roam. */
    return pad_button || (key != SDLK_UNKNOWN && key != SDLK_TAB) ? parts[event->key]
                                                                  : PLAYBACK_NOTHING;
}

static bool handle_event(App *app, void *state, const ScreenEvent *event)
{
    Playback *playback = state;
    Vec2 screen = canvas_size(app->canvas);
    ReplayStatus status = replay_status(playback->replay);
    bool clicked = screen_event_is_click(event);
    PlaybackPart part =
        clicked ? playback_bar_part_at(screen, event->pointer) : part_for_button(event);
    playback->dragging = clicked ? part == PLAYBACK_SEEK
                                 : playback->dragging && event->sdl->type != SDL_MOUSEBUTTONUP;
    if (playback->dragging) {
        float fraction = playback_bar_fraction_at(screen, event->pointer);
        replay_seek(playback->replay, status.duration_s * fraction);
    } else if (part == PLAYBACK_SEEK) {
        replay_skip(playback->replay, event->key == MENU_KEY_LEFT ? -SKIP_S : SKIP_S);
    } else if (part != PLAYBACK_NOTHING) {
        work(app, playback->replay, part);
    } else {
        /* The classic scheme's arrows are taken, so keys roam as they do with the mouse. */
        hands_handle_event(&playback->hands, &app->settings.bindings, SCHEME_MOUSE, event->sdl);
        presenter_handle_action(&playback->presenter, event->action);
    }
    return false;
}

static void release(App *app, void *state)
{
    (void)app;
    Playback *playback = state;
    presenter_release(&playback->presenter);
    replay_close(playback->replay);
}

static const ScreenKind kind = {
    .name = "replay",
    .state_size = sizeof(Playback),
    .is_scene = true,
    .handle_event = handle_event,
    .update = update,
    .draw = draw,
    .release = release,
};

static void tell_of_faults(App *app, const char *path, ReplayStatus status)
{
    Error warning;
    const char *ending = status.cut_off ? ". It is also cut off" : "";
    if (status.lost_s > 0) {
        error_set(&warning, "the recording is damaged: %.0f s lost, and the rest plays%s",
                  ceil(status.lost_s), ending);
    } else if (status.damaged) {
        error_set(&warning, "the recording is damaged, but what is left of it plays%s", ending);
    } else if (status.cut_off) {
        error_set(&warning, "the recording is cut off, and plays up to its last whole block");
    } else {
        return;
    }
    log_warning("%s: %s", path, warning.text);
    toast_show(&app->toast, warning.text);
}

bool replay_screen_open(App *app, const char *path, Error *error)
{
    Replay *replay = replay_open(file_source_open(path, error), error);
    if (replay == NULL) {
        return false;
    }
    Playback *playback = app_open(app, &kind);
    playback->replay = replay;
    playback->presenter = presenter_make();
    tell_of_faults(app, path, replay_status(replay));
    return true;
}
