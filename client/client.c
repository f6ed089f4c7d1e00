#include "client/client.h"
#include "client/app/rest.h"
#include "client/platform/platform.h"
#include "client/platform/storage.h"
#include "client/render/palette.h"
#include "client/screens/main_menu.h"
#include "client/ui/form_draw.h"
#include "client/ui/form_layout.h"
#include "client/ui/widgets.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* After a stall, animations carry on from where they were. The session keeps its own time. */
#define FRAME_LONGEST_S 0.25F
#define RESTING_UPDATE_NS UINT64_C(400000000)
#define DRIFTING_TILT 0.3F /* A stick that is left alone may report this much. */
#define TOAST_TOP 104.0F
#define TOAST_FADE_S 0.4F

struct ClientProgram {
    App app;
    Vec2 window_pointer; /* In the window's points. */
    uint64_t updated_ns;
    Rest rest;
    bool owes_picture;
    uint64_t form_hash; /* Of the top screen, when it last changed. */
    char logged_focus[2 * FORM_CELL_BYTES + 2];
};

static void describe(App *app, Screen *screen, Gesture gesture)
{
    if (screen->kind->describe != NULL) {
        screen->form.by_touch = app->input.by_touch;
        form_begin(&screen->form, gesture);
        screen->kind->describe(app, screen->state, &screen->form);
        form_end(&screen->form);
        form_layout(&screen->form, app->canvas);
    }
}

static void log_place(ClientProgram *client, bool new_screen, const Row *focused)
{
    char focus[sizeof client->logged_focus] = "";
    if (focused != NULL) {
        bool is_entry = focused->kind == ROW_ENTRY;
        snprintf(focus, sizeof focus, "%s%s%s", focused->cells[0], is_entry ? ": " : "",
                 is_entry ? focused->cells[1] : "");
    }
    if (new_screen || strcmp(focus, client->logged_focus) != 0) {
        memcpy(client->logged_focus, focus, sizeof focus);
        platform_log(PLATFORM_LOG_INFO, "screen %s [%s]", client->app.screens.top->kind->name,
                     focus);
    }
}

/* Left on, text input would open the system's accent and on-screen keyboards during play. It is
 * on before a field has the focus, or a quick typist's first letters would be lost. */
static TextInput text_input_of(const Screen *screen)
{
    const Row *row = form_focused_row(&screen->form);
    if (row != NULL && row->kind == ROW_FIELD && screen->form.focus_key != 0) {
        return row->secret ? TEXT_INPUT_SECRET : TEXT_INPUT_WANTED;
    }
    return screen->kind->takes_text        ? TEXT_INPUT_WANTED
           : form_has_field(&screen->form) ? TEXT_INPUT_READY
                                           : TEXT_INPUT_OFF;
}

/* Releases closed screens, and describes and lays out the one on top. */
static void settle(ClientProgram *client)
{
    App *app = &client->app;
    bool new_screen = screen_stack_sweep(&app->screens, app);
    if (new_screen) {
        input_state_reset(&app->input);
        rest_wake(&client->rest);
    }
    Screen *top = app->screens.top;
    describe(app, top, (Gesture){.kind = GESTURE_NONE});
    platform_set_text_input(text_input_of(top));
    if (app->config.launch.verbose) {
        log_place(client, new_screen, form_focused_row(&top->form));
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
    Gesture gesture = form_read_event(&top->form, event->platform, event->key, event->pointer);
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

static bool is_fullscreen_key(const PlatformEvent *event)
{
    const Key key = event->repeat ? KEY_UNKNOWN : platform_event_symbol(event);
    return key == KEY_F11 || (key == KEY_RETURN && event->alt);
}

static void place_pointer(ClientProgram *client)
{
    client->app.pointer =
        canvas_from_window(client->app.canvas, client->window_pointer, platform_window_size());
}

void client_handle_event(ClientProgram *client, const PlatformEvent *event)
{
    App *app = &client->app;
    Settings *settings = &app->config.settings;
    if (event->kind == PLATFORM_EXPOSED) {
        rest_wake(&client->rest);
        return;
    }
    if (event->kind != PLATFORM_PAD_AXIS || fabsf(event->tilt) > DRIFTING_TILT) {
        rest_wake(&client->rest);
    }
    if (is_fullscreen_key(event)) {
        settings->fullscreen = !settings->fullscreen;
        app_apply_settings(app);
        app_save_settings(app);
        return;
    }
    if (event->kind == PLATFORM_MOUSE_MOTION || event->kind == PLATFORM_MOUSE_BUTTON ||
        event->kind == PLATFORM_TOUCH) {
        client->window_pointer = event->pointer;
        place_pointer(client);
    }
    const ScreenEvent meaning = {
        .platform = event,
        .action = input_state_handle_event(&app->input, &settings->bindings,
                                           (Scheme)settings->keyboard_scheme, event),
        .key = menu_keys_read(&app->menu_keys, event),
        .pointer = app->pointer,
    };
    const bool used = offer_to_top(app, &meaning) || offer_closing_to_scene(app, &meaning);
    if (event->kind == PLATFORM_QUIT || (event->kind == PLATFORM_CLOSE && !used)) {
        app_quit(app);
    }
    settle(client);
}

static void repeat_held_key(App *app, float elapsed_s)
{
    Screen *top = app->screens.top;
    const MenuKey key = menu_keys_repeat(&app->menu_keys, elapsed_s);
    if (key != MENU_KEY_NONE && top->kind->describe != NULL) {
        const int focus = top->form.focus;
        perform(app, top, form_read_key(&top->form, key), focus);
    }
}

static void update_screen(App *app, Screen *screen, float elapsed_s, float moving_s)
{
    screen->age_s += moving_s;
    if (screen->kind->update != NULL && !app->quitting) {
        screen->kind->update(app, screen->state, elapsed_s);
    }
}

/* The top screen goes first, so that a scene that it opens has been updated before it is drawn. */
static void update(App *app, float elapsed_s, float moving_s)
{
    repeat_held_key(app, elapsed_s);
    if (!app_scene_is_in_front(app)) {
        update_screen(app, app->screens.top, elapsed_s, moving_s);
    }
    if (moving_s > 0 || !screen_stack_scene(&app->screens)->kind->is_backdrop) {
        update_screen(app, screen_stack_scene(&app->screens), moving_s, moving_s);
    }

    Error error;
    if (app_hosting(app) != NULL && hosting_take_error(app_hosting(app), &error)) {
        app_show_toast(app, error.text);
    }
    app_take_reply(app);
    audio_advance(app->audio, elapsed_s);
    app->toast_left_s = maxf(app->toast_left_s - elapsed_s, 0);
    input_state_end_frame(&app->input, elapsed_s);
}

static void draw_screen(App *app, const Screen *screen, bool is_still)
{
    if (screen->kind->draw != NULL) {
        screen->kind->draw(app, screen->state);
    }
    /* On a whole second the caret shows. */
    form_draw(app->canvas, &screen->form, is_still ? ceilf(screen->age_s) : screen->age_s,
              app->input.scheme == SCHEME_GAMEPAD);
    if (screen->kind->draw_over != NULL) {
        screen->kind->draw_over(app, screen->state);
    }
}

void client_draw(ClientProgram *client)
{
    App *app = &client->app;
    const Screen *scene = screen_stack_scene(&app->screens);
    app->pointer_hidden = false;
    canvas_begin(app->canvas, PALETTE_NIGHT);
    const bool is_still = rest_has_begun(&client->rest);
    draw_screen(app, scene, is_still);
    if (app->screens.top != scene) {
        draw_screen(app, app->screens.top, is_still);
    }
    if (app->toast_left_s > 0) {
        canvas_set_opacity(app->canvas, app->toast_left_s / TOAST_FADE_S);
        status_banner_draw(app->canvas, TOAST_TOP, app->toast.text, STATUS_BANNER_NO_PROGRESS);
    }
    canvas_end(app->canvas);
    platform_show_pointer(!app->pointer_hidden);
}

static bool needs_every_frame(const App *app)
{
    return app->connection != NULL || !screen_stack_scene(&app->screens)->kind->is_backdrop ||
           app->toast_left_s > 0 || app->menu_keys.held != MENU_KEY_NONE;
}

static void play_on(ClientProgram *client)
{
    App *app = &client->app;
    const float elapsed_s =
        minf((float)(app->now_ns - client->updated_ns) * 1e-9F, FRAME_LONGEST_S);
    client->updated_ns = app->now_ns;
    if (needs_every_frame(app)) {
        rest_wake(&client->rest);
    }
    const bool was_moving = !rest_has_begun(&client->rest);
    place_pointer(client);
    update(app, elapsed_s, rest_advance(&client->rest, elapsed_s));
    settle(client);
    const uint64_t hash = form_hash(&app->screens.top->form);
    client->owes_picture |= was_moving || hash != client->form_hash;
    client->form_hash = hash;
}

bool client_wants_frame(const ClientProgram *client)
{
    return !rest_has_begun(&client->rest) || client->owes_picture ||
           audio_is_composing(client->app.audio);
}

bool client_frame(ClientProgram *client, uint64_t now_ns, bool visible)
{
    App *app = &client->app;
    app->now_ns = now_ns;
    if (app_session(app) != NULL) {
        session_set_hidden(app_session(app), !visible);
    }
    if (visible) {
        audio_compose(app->audio);
    }
    if (!rest_has_begun(&client->rest) || now_ns - client->updated_ns >= RESTING_UPDATE_NS) {
        play_on(client);
    }
    if (app->config.launch.frames > 0 && app->frames_played >= app->config.launch.frames) {
        app_quit(app);
    }
    if (!visible || app->quitting || !client->owes_picture) {
        return false;
    }
    client_draw(client);
    client->owes_picture = false;
    return true;
}

ClientProgram *client_create(const LaunchOptions *launch, Canvas *canvas, uint64_t now_ns)
{
    ClientProgram *client = NEW(ClientProgram);
    App *app = &client->app;
    app->canvas = canvas;
    app->now_ns = client->updated_ns = now_ns;
    app->config = (ClientConfig){storage_load_settings(&app->settings_faults), *launch};
    app->input.by_touch = platform_abilities().starts_by_touch;
    app->input.scheme =
        app->input.by_touch ? SCHEME_GAMEPAD : (Scheme)app->config.settings.keyboard_scheme;
    client->window_pointer = vec2_scale(platform_window_size(), 0.5F);
    app_apply_settings(app);
    if (app->config.settings.window_size > 0 && !launch->size_is_given &&
        platform_abilities().can_quit) {
        app_apply_window_size(app);
    }
    main_menu_open(app);
    settle(client);
    return client;
}

void client_destroy(ClientProgram *client)
{
    App *app = &client->app;
    app_leave_match(app);
    screen_stack_pop_to(&app->screens, 0);
    screen_stack_sweep(&app->screens, app);
    app_save_settings(app);
    audio_destroy(app->audio);
    free(client);
}

bool client_has_quit(const ClientProgram *client)
{
    return client->app.quitting;
}

int client_exit_status(const ClientProgram *client)
{
    return client->app.exit_status;
}
