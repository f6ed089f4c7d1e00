/* What every screen shares: the window, the settings, the player's hands and the match. */
#pragma once

#include "client/app/connection.h"
#include "client/app/hosting.h"
#include "client/app/options.h"
#include "client/app/preferences.h"
#include "client/app/screen_stack.h"
#include "client/app/settings_file.h"
#include "client/app/window.h"
#include "client/audio/audio.h"
#include "client/input/hands.h"
#include "client/ui/toast.h"

struct App {
    const Options *options;
    Window *window;
    Canvas *canvas;
    Audio *audio; /* NULL is silence. */
    bool audio_started;

    Preferences preferences;
    Settings settings;
    Settings saved_settings;        /* As of the last load or save. */
    SettingsFaults settings_faults; /* Until the player has been shown them. */

    ScreenStack screens;
    Toast toast;
    Hands hands;
    MenuKeys menu_keys;
    char logged_focus[2 * FORM_CELL_BYTES + 2];

    Connection *connection; /* NULL outside a match. */
    Hosting *hosting;       /* NULL unless the match is ours. */
    Notices losses; /* What our last server could not save, until the host has been shown. */

    uint64_t now_ns; /* At the start of this frame. */
    bool pointer_hidden;
    int frames_played;
    bool quitting;
    int exit_status;
};

/* With no screen open yet. NULL if there can be no window. */
App *app_create(const Options *options, Error *error);

/* Leaves the match, and stops its server if it is ours. */
void app_destroy(App *app);

/* Not part of app_create, so that a join that is refused says only that. Later calls do nothing. */
void app_start_audio(App *app);

/* Returns the new screen's state. */
void *app_open(App *app, const ScreenKind *kind);

/* Closes the top screen. */
void app_close(App *app);
bool app_shows(const App *app, const ScreenKind *kind);

/* True with no menu or chat line over the scene. */
bool app_scene_is_in_front(const App *app);

void app_quit(App *app);

/* Logs the reason, and quits with a failure. */
void app_fail(App *app, const char *reason);

/* True when a script is running the game, so that a message on screen would wait for ever. */
bool app_is_unattended(const App *app);

void app_leave_match(App *app);

/* NULL outside a match. */
Session *app_session(const App *app);

const char *app_player_name(const App *app);

/* Puts the volume and full-screen settings into effect. */
void app_apply_settings(App *app);

/* Saves what has changed. A failure is shown and logged, and play goes on. */
void app_save_settings(App *app);
