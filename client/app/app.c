#include "client/app/app.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "client/platform/platform.h"
#include "client/platform/storage.h"
#include "client/render/palette.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

#define TOAST_S 6.0F

Audio *app_audio(App *app)
{
    if (!app->audio_started) {
        app->audio_started = true;
        Error warning;
        app->audio = audio_create(&warning);
        if (app->audio == NULL) {
            platform_log(PLATFORM_LOG_WARNING, "%s", warning.text);
        }
        app_apply_settings(app);
    }
    return app->audio;
}

void *app_open(App *app, const ScreenKind *kind)
{
    return screen_stack_push(&app->screens, kind);
}

void app_close(App *app)
{
    screen_stack_pop(&app->screens);
}

void app_close_to_main_menu(App *app)
{
    screen_stack_pop_to(&app->screens, APP_MAIN_MENU_DEPTH);
}

void app_close_to_scene(App *app)
{
    while (!app_scene_is_in_front(app)) {
        app_close(app);
    }
}

bool app_shows(const App *app, const ScreenKind *kind)
{
    return app->screens.top->kind == kind;
}

bool app_scene_is_in_front(const App *app)
{
    return app->screens.top->kind->is_scene;
}

void app_show_toast(App *app, const char *text)
{
    app->toast = sentence_from(text);
    app->toast_left_s = TOAST_S;
}

void app_hide_toast(App *app)
{
    app->toast_left_s = 0;
}

void app_quit(App *app)
{
    app->quitting = true;
}

void app_fail(App *app, const char *reason)
{
    platform_log(PLATFORM_LOG_ERROR, "%s", reason);
    app->exit_status = EXIT_FAILURE;
    app_quit(app);
}

void app_leave_match(App *app)
{
    if (app->connection != NULL) {
        app->losses = connection_destroy(app->connection, app->now_ns);
        app->connection = NULL;
        app->view = NULL;
    }
}

Hosting *app_hosting(const App *app)
{
    return app->connection != NULL ? connection_hosting(app->connection) : NULL;
}

Session *app_session(const App *app)
{
    return app->connection != NULL ? connection_session(app->connection) : NULL;
}

const Invitation *app_invitation(const App *app)
{
    const Invitation *invitation =
        app_session(app) != NULL ? &session_status(app_session(app))->invitation : NULL;
    return invitation != NULL && invitation->side > 0 ? invitation : NULL;
}

void app_apply_settings(App *app)
{
    const Settings *settings = &app->config.settings;
    audio_set_volume(app->audio, (float)settings->volume_percent / 100,
                     (float)settings->music_percent / 100);
    palette_choose((PaletteId)settings->palette);
    canvas_set_magnification(app->canvas,
                             (float)max_int(settings->scale_percent, SETTINGS_SCALE_LEAST) / 100);
    platform_set_fullscreen(app->config.settings.fullscreen);
}

void app_apply_window_size(const App *app)
{
    char *height = NULL;
    const long width = strtol(settings_window_sizes[app->config.settings.window_size], &height, 10);
    platform_set_window_size((int)width, (int)strtol(height + 1, NULL, 10));
}

bool app_is_admin(const App *app)
{
    const Session *session = app_session(app);
    return app_hosting(app) != NULL ||
           (session != NULL && session_admin(session)->phase == ADMIN_LOGGED_IN);
}

void app_command(App *app, const char *format, ...)
{
    char line[STORAGE_PATH_BYTES + 64];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(line, sizeof line, format, values);
    va_end(values);
    if (app_hosting(app) != NULL) {
        hosting_command(app_hosting(app), "%s", line);
    } else if (!session_command(app_session(app), line)) {
        app_show_toast(app, "the command could not be sent");
    }
}

void app_take_reply(App *app)
{
    const char *reply = app_session(app) != NULL ? session_take_reply(app_session(app)) : NULL;
    if (reply == NULL) {
        return;
    }
    (void)snprintf(app->reply, sizeof app->reply, "%s", reply);
    if (strncmp(reply, "error: ", strlen("error: ")) == 0) {
        Error error;
        text_copy(error.text, sizeof error.text, reply + strlen("error: "));
        app_show_toast(app, error.text);
    }
}

void app_save_settings(App *app)
{

    Error error;
    if (!storage_save_settings(&app->config.settings, &error)) {
        platform_log(PLATFORM_LOG_WARNING, "%s", error.text);
        app_show_toast(app, error.text);
    }
}
