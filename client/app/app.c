#include "client/app/app.h"

#include <stdlib.h>

#include <uv.h>

#include "shared/base/memory.h"
#include "shared/platform/file.h"
#include "shared/platform/log.h"

static void load_settings(App *app)
{
    app->settings = settings_defaults();
    Error error;
    if (!preferences_find(&app->preferences, &error)) {
        log_warning("%s", error.text);
    } else {
        app->settings_faults = settings_file_load(app->preferences.settings_file, &app->settings);
    }
    app->saved_settings = app->settings;
    app->hands.scheme = (Scheme)app->settings.keyboard_scheme;
}

App *app_create(const Options *options, Error *error)
{
    preferences_check_environment();
    if (options->font != NULL && !file_exists(options->font)) {
        log_warning("there is no font file %s, so the system's font is used", options->font);
    }
    Window *window = window_create(options->width, options->height, options->font, error);
    if (window == NULL) {
        return NULL;
    }
    App *app = NEW(App);
    app->options = options;
    app->window = window;
    app->canvas = window_canvas(window);
    load_settings(app);
    app_apply_settings(app);
    app->now_ns = uv_hrtime();
    return app;
}

void app_destroy(App *app)
{
    app_leave_match(app);
    screen_stack_pop_to(&app->screens, NULL);
    screen_stack_sweep(&app->screens, app);
    app_save_settings(app);
    audio_destroy(app->audio);
    window_destroy(app->window);
    free(app);
}

void app_start_audio(App *app)
{
    if (app->audio_started) {
        return;
    }
    app->audio_started = true;
    Error warning;
    app->audio = audio_create(&warning);
    if (app->audio == NULL) {
        log_warning("%s", warning.text);
    }
    app_apply_settings(app);
}

void *app_open(App *app, const ScreenKind *kind)
{
    return screen_stack_push(&app->screens, kind);
}

void app_close(App *app)
{
    screen_stack_pop(&app->screens);
}

bool app_shows(const App *app, const ScreenKind *kind)
{
    return app->screens.top->kind == kind;
}

bool app_scene_is_in_front(const App *app)
{
    return app->screens.top->kind->is_scene;
}

void app_quit(App *app)
{
    app->quitting = true;
}

void app_fail(App *app, const char *reason)
{
    log_error("%s", reason);
    app->exit_status = EXIT_FAILURE;
    app_quit(app);
}

bool app_is_unattended(const App *app)
{
    return app->options->autopilot || app->options->frames > 0 || window_is_invisible();
}

void app_leave_match(App *app)
{
    connection_destroy(app->connection, app->now_ns);
    if (app->hosting != NULL) {
        hosting_stop(app->hosting);
        app->losses = hosting_status(app->hosting)->losses;
    }
    hosting_destroy(app->hosting);
    app->connection = NULL;
    app->hosting = NULL;
}

Session *app_session(const App *app)
{
    return app->connection != NULL ? connection_session(app->connection) : NULL;
}

const char *app_player_name(const App *app)
{
    return app->options->name != NULL ? app->options->name : app->settings.name;
}

void app_apply_settings(App *app)
{
    audio_set_volume(app->audio, (float)app->settings.volume_percent / 100);
    window_set_fullscreen(app->window, app->settings.fullscreen);
}

void app_save_settings(App *app)
{
    const char *path = app->preferences.settings_file;
    Error error;
    if (path[0] != '\0' &&
        !settings_file_save(path, &app->saved_settings, &app->settings, &error)) {
        log_warning("%s", error.text);
        toast_show(&app->toast, error.text);
    }
}
