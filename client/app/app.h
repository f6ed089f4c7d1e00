/* What screens work with: the settings, the open screens, the controls, and the match. */
#pragma once

#include "client/app/connection.h"
#include "client/app/screen_stack.h"
#include "client/audio/audio.h"
#include "client/canvas/canvas.h"
#include "client/input/input_state.h"
#include "client/input/menu_keys.h"
#include "client/platform/hosting.h"
#include "client/ui/form.h"
#include "protocol/session/session.h"

/* The backdrop and the main menu are always open, under everything else. */
enum { APP_MAIN_MENU_DEPTH = 2 };

struct App {
    ClientConfig config;
    SettingsFaults settings_faults; /* Until the player has been shown them. */
    Canvas *canvas;
    Audio *audio; /* NULL is silence. */
    bool audio_started;

    ScreenStack screens;
    Sentence toast;
    float toast_left_s;

    InputState input;
    MenuKeys menu_keys;
    Vec2 pointer; /* In layout units. */
    bool pointer_hidden;

    Connection *connection; /* NULL outside a match. */
    const View *view;       /* Of the match, as last drawn. NULL while there is none. */
    ErrorList losses; /* What our last server could not save, until the host has been shown. */

    char reply[SESSION_REPLY_BYTES]; /* To our last command from afar, as it came. */

    uint64_t now_ns; /* At the start of this frame. */
    int frames_played;
    bool quitting;
    int exit_status;
};

/* Put off until there is something to hear, so that a join that is refused says only that. */
Audio *app_audio(App *app);

/* Returns the new screen's state. */
void *app_open(App *app, const ScreenKind *kind);

/* Closes the top screen. */
void app_close(App *app);

void app_close_to_main_menu(App *app);
void app_close_to_scene(App *app);
bool app_shows(const App *app, const ScreenKind *kind);

/* True with no menu or chat line over the scene. */
bool app_scene_is_in_front(const App *app);

/* A line that shows over everything for a few seconds, and asks for no answer. */
void app_show_toast(App *app, const char *text);
void app_hide_toast(App *app);

void app_quit(App *app);

/* Logs the reason, and quits with a failure. */
void app_fail(App *app, const char *reason);

void app_leave_match(App *app);

/* NULL outside a match. */
Session *app_session(const App *app);

/* NULL outside a match that other machines can join by a link. */
const Invitation *app_invitation(const App *app);

/* NULL unless the match is ours. */
Hosting *app_hosting(const App *app);

/* Whether we may run console commands on the match's server. */
bool app_is_admin(const App *app);
__attribute__((format(printf, 2, 3))) void app_command(App *app, const char *format, ...);

/* Call it once a frame. An error is shown at once. */
void app_take_reply(App *app);

/* Puts the settings of sound and picture into effect. */
void app_apply_settings(App *app);
void app_apply_window_size(const App *app);

/* Saves what has changed. A failure is shown and logged, and play goes on. */
void app_save_settings(App *app);
