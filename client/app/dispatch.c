#include "client/app/dispatch.h"

#include <stdio.h>
#include <string.h>

#include "client/input/gamepads.h"
#include "client/ui/form_input.h"
#include "client/ui/form_layout.h"
#include "shared/platform/log.h"

static void describe(App *app, Screen *screen, Gesture gesture)
{
    if (screen->kind->describe != NULL) {
        form_begin(&screen->form, gesture);
        screen->kind->describe(app, screen->state, &screen->form);
        form_end(&screen->form);
        form_layout(&screen->form, app->canvas);
    }
}

/* Left on, text input would open the system's accent and on-screen keyboards during play. It is
 * on before a field has the focus, or a quick typist's first letters would be lost. */
static void allow_text_input(bool wanted)
{
    if (wanted && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    } else if (!wanted && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
    }
}

static void log_place(App *app, bool new_screen, const Row *focused)
{
    char focus[sizeof app->logged_focus] = "";
    if (focused != NULL) {
        bool is_entry = focused->kind == ROW_ENTRY;
        snprintf(focus, sizeof focus, "%s%s%s", focused->cells[0], is_entry ? ": " : "",
                 is_entry ? focused->cells[1] : "");
    }
    if (new_screen || strcmp(focus, app->logged_focus) != 0) {
        memcpy(app->logged_focus, focus, sizeof focus);
        log_info("screen %s [%s]", app->screens.top->kind->name, focus);
    }
}

void dispatch_settle(App *app)
{
    bool new_screen = screen_stack_sweep(&app->screens, app);
    if (new_screen) {
        hands_rest(&app->hands);
    }
    Screen *top = app->screens.top;
    describe(app, top, (Gesture){.kind = GESTURE_NONE});
    const Row *focused = form_focused_row(&top->form);
    allow_text_input(top->kind->takes_text || form_has_field(&top->form));
    if (app->options->verbose) {
        log_place(app, new_screen, focused);
    }
}

static void perform(App *app, Screen *screen, Gesture gesture, int focus_before)
{
    if (gesture.kind == GESTURE_CHOOSE) {
        audio_play(app->audio, SOUND_MENU_CHOOSE);
    } else if (gesture.kind == GESTURE_STEP || screen->form.focus != focus_before) {
        audio_play(app->audio, SOUND_MENU_MOVE);
    }
    if (gesture.kind != GESTURE_BACK) {
        describe(app, screen, gesture);
    } else if (screen->kind->go_back != NULL) {
        screen->kind->go_back(app, screen->state);
    } else {
        app_close(app);
    }
}

/* True if the screen, or its form, had a use for the event. */
static bool offer_to_top(App *app, const ScreenEvent *event)
{
    Screen *top = app->screens.top;
    if (top->kind->handle_event != NULL && top->kind->handle_event(app, top->state, event)) {
        return true;
    }
    if (top->kind->describe == NULL) {
        return false;
    }
    int focus = top->form.focus;
    Gesture gesture = form_read_event(&top->form, event->sdl, event->key, event->pointer);
    perform(app, top, gesture, focus);
    return gesture.kind != GESTURE_NONE;
}

/* A match has its say before the window closes, whichever menu lies over it. */
static bool offer_closing_to_scene(App *app, const ScreenEvent *event)
{
    Screen *scene = screen_stack_scene(&app->screens);
    return screen_event_closes_window(event) && scene != app->screens.top &&
           scene->kind->handle_event != NULL && scene->kind->handle_event(app, scene->state, event);
}

static bool is_fullscreen_key(const SDL_Event *event)
{
    if (event->type != SDL_KEYDOWN || event->key.repeat) {
        return false;
    }
    SDL_Keysym key = event->key.keysym;
    return key.sym == SDLK_F11 || (key.sym == SDLK_RETURN && (key.mod & KMOD_ALT));
}

void dispatch_event(App *app, const SDL_Event *event)
{
    Settings *settings = &app->settings;
    if (is_fullscreen_key(event)) {
        settings->fullscreen = !settings->fullscreen;
        app_apply_settings(app);
        app_save_settings(app);
        return;
    }
    gamepads_handle_event(event);
    window_handle_event(app->window, event);
    ScreenEvent meaning = {
        .sdl = event,
        .action = hands_handle_event(&app->hands, &settings->bindings,
                                     (Scheme)settings->keyboard_scheme, event),
        .key = menu_keys_read(&app->menu_keys, event),
        .pointer = window_pointer(app->window),
    };
    bool used = offer_to_top(app, &meaning) || offer_closing_to_scene(app, &meaning);
    if (event->type == SDL_QUIT || (screen_event_closes_window(&meaning) && !used)) {
        app_quit(app);
    }
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        SDL_free(event->drop.file);
    }
    dispatch_settle(app);
}

void dispatch_held_keys(App *app, float elapsed_s)
{
    Screen *top = app->screens.top;
    MenuKey key = menu_keys_repeat(&app->menu_keys, elapsed_s);
    if (key != MENU_KEY_NONE && top->kind->describe != NULL) {
        int focus = top->form.focus;
        perform(app, top, form_read_key(&top->form, key), focus);
    }
}
