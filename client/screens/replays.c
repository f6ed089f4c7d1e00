#include "client/screens/replays.h"
#include "client/app/player_controller.h"
#include "client/platform/platform.h"
#include "client/platform/storage.h"
#include "client/replay/replay.h"
#include "client/screens/dialogs.h"
#include "client/ui/playback_bar.h"
#include "client/ui/widgets.h"
#include <stdio.h>

/* Plays a recording. The arrows, Space and V work the player, whatever they are bound to in play.
 */

#define SKIP_S 10.0
#define LOST_MAP_HEIGHT 150.0F /* Of its notice, above the foot of the screen. */

typedef struct {
    Replay *replay;
    Presenter presenter;
    Spectator spectator;
    InputState input; /* Given only the events that the bar has no use for. */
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
        platform_log(PLATFORM_LOG_WARNING, "%s", line.text);
        app_show_toast(app, line.text);
    }
}

static void update_replay(App *app, void *state, float elapsed_s)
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
    presenter_begin(presenter, &app->input, view, elapsed_s);
    if (view->seat != SEAT_NONE) {
        playback->spectator = (Spectator){.by_hand = true, .seat = view->seat};
        camera_follow(&presenter->camera, view, view->seat, vec2(0, 0), elapsed_s);
    } else {
        spectator_steer(&playback->spectator, &playback->input, &presenter->camera, view,
                        elapsed_s);
        presenter->frame.followed_seat = spectator_followed_seat(&playback->spectator, view);
    }
    input_state_end_frame(&playback->input, elapsed_s);
    presenter_advance(presenter, app_audio(app), elapsed_s);
    app->frames_played++;
    if (replay_status(playback->replay).ended && app->config.launch.frames == 0 &&
        app->config.launch.unattended) {
        app_quit(app);
    }
}

static void draw_replay(App *app, void *state)
{
    Playback *playback = state;
    const View *view = playback->presenter.frame.view;
    ReplayStatus status = replay_status(playback->replay);
    const PlayerInfo *viewer = view != NULL ? view_player_info(view, view->seat) : NULL;
    presenter_draw(&playback->presenter);
    playback_bar_draw(app->canvas, (PlaybackLook){
                                       .position_s = status.position_s,
                                       .duration_s = status.duration_s,
                                       .speed = status.speed,
                                       .paused = status.paused || status.ended,
                                       .viewpoint = viewer != NULL ? viewer->name : "All-seeing",
                                       .on_pad = app->input.scheme == SCHEME_GAMEPAD,
                                   });
    for (int i = 0; i < status.gap_count && status.duration_s > 0; i++) {
        playback_bar_draw_gap(app->canvas, (float)(status.gaps[i].start_s / status.duration_s),
                              (float)(status.gaps[i].end_s / status.duration_s));
    }
    if (status.map_is_lost) {
        status_banner_draw(app->canvas, canvas_size(app->canvas).y - LOST_MAP_HEIGHT,
                           "This part's map is damaged, so its walls and bushes are not shown",
                           STATUS_BANNER_NO_PROGRESS);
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
    const Key key = platform_event_symbol(event->platform);
    const bool pad_button = event->platform->kind == PLATFORM_PAD_BUTTON && event->platform->down;
    if (key == KEY_V || (pad_button && event->platform->code == PAD_RIGHT_SHOULDER)) {
        return PLAYBACK_NEXT_VIEW;
    }
    if (key == KEY_SPACE) {
        return PLAYBACK_PAUSE;
    }
    /* Menus also step by Tab and the stick, which here show the scores and roam. */
    return pad_button || (key != KEY_UNKNOWN && key != KEY_TAB) ? parts[event->key]
                                                                : PLAYBACK_NOTHING;
}

static bool handle_event_replay(App *app, void *state, const ScreenEvent *event)
{
    Playback *playback = state;
    Vec2 screen = canvas_size(app->canvas);
    ReplayStatus status = replay_status(playback->replay);
    bool clicked = screen_event_is_click(event);
    PlaybackPart part =
        clicked ? playback_bar_part_at(screen, event->pointer) : part_for_button(event);
    playback->dragging = clicked
                             ? part == PLAYBACK_SEEK
                             : playback->dragging && event->platform->kind != PLATFORM_MOUSE_BUTTON;
    if (playback->dragging) {
        float fraction = playback_bar_fraction_at(screen, event->pointer);
        replay_seek(playback->replay, status.duration_s * fraction);
    } else if (part == PLAYBACK_SEEK) {
        replay_skip(playback->replay, event->key == MENU_KEY_LEFT ? -SKIP_S : SKIP_S);
    } else if (part != PLAYBACK_NOTHING) {
        work(app, playback->replay, part);
    } else {
        /* The classic scheme's arrows are taken, so keys roam as they do with the mouse. */
        input_state_handle_event(&playback->input, &app->config.settings.bindings, SCHEME_MOUSE,
                                 event->platform);
        presenter_handle_action(&playback->presenter, event->action);
    }
    return false;
}

static void release_replay(App *app, void *state)
{
    (void)app;
    Playback *playback = state;
    presenter_release(&playback->presenter);
    replay_close(playback->replay);
}

static const ScreenKind replay_screen = {
    .name = "replay",
    .state_size = sizeof(Playback),
    .is_scene = true,
    .handle_event = handle_event_replay,
    .update = update_replay,
    .draw = draw_replay,
    .release = release_replay,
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
    platform_log(PLATFORM_LOG_WARNING, "%s: %s", path, warning.text);
    app_show_toast(app, warning.text);
}

bool replay_screen_open(App *app, const char *path, Error *error)
{
    Replay *replay = replay_open(storage_open_recording(path, error), error);
    if (replay == NULL) {
        return false;
    }
    Playback *playback = app_open(app, &replay_screen);
    playback->replay = replay;
    playback->presenter = presenter_make(&app->config.settings, app->canvas);
    tell_of_faults(app, path, replay_status(replay));
    return true;
}

static void watch(App *app, const char *path)
{
    Error error;
    if (!replay_screen_open(app, path, &error)) {
        message_screen_open(app, "That file cannot be played", error.text);
    }
}

static void describe_file(App *app, const RecordingFile *file, Form *form)
{
    char size[32];
    snprintf(size, sizeof size, "%.1f MB", (double)file->bytes / 1e6);
    if (form_entry(form, (const char *const[]){file->name, file->date, size})) {
        char path[STORAGE_PATH_BYTES];
        snprintf(path, sizeof path, "%s/%s", storage_path(STORAGE_RECORDINGS), file->name);
        watch(app, path);
    }
}

static void describe_recordings(App *app, void *state, Form *form)
{
    static const float starts[] = {0, 0.62F, 0.88F};
    const RecordingList *list = state;
    form_title(form, FORM_WIDE_PANEL, "Replays");
    if (list->count == 0) {
        form_note(form, TONE_PLAIN,
                  "Nothing is recorded yet. Switch on \"Record a replay\" when you host a match.");
    } else {
        form_table(form, (const char *const[]){"RECORDING", "ENDED", "SIZE"}, starts, 3);
    }
    for (int i = 0; i < list->count; i++) {
        describe_file(app, &list->files[i], form);
    }
    form_note(form, TONE_QUIET,
              "To watch a friend's, drop the file on this window, or put it in %s",
              storage_path(STORAGE_RECORDINGS));
}

static bool handle_event_recordings(App *app, void *state, const ScreenEvent *event)
{
    (void)state;
    bool dropped = event->platform->kind == PLATFORM_FILE_DROPPED;
    if (dropped) {
        watch(app, event->platform->text);
    }
    return dropped;
}

static const ScreenKind recordings_screen = {"recordings", sizeof(RecordingList),
                                             .describe = describe_recordings,
                                             .handle_event = handle_event_recordings};

void recordings_screen_open(App *app)
{
    storage_list_recordings(app_open(app, &recordings_screen));
}
