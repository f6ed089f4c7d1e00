#include "client/screens/main_menu.h"

#include <stdio.h>

#include "client/app/demo.h"
#include "client/platform/network.h"
#include "client/platform/platform.h"
#include "client/render/palette.h"
#include "client/render/world_renderer.h"
#include "client/screens/dialogs.h"
#include "client/screens/help.h"
#include "client/screens/host_menu.h"
#include "client/screens/joining.h"
#include "client/screens/name_prompt.h"
#include "client/screens/replays.h"
#include "client/screens/server_browser.h"
#include "client/screens/settings_menu.h"
#include "client/ui/logo.h"
#include "client/ui/widgets.h"

/* Behind the menus: a real heist, played by bots. */

#define FADE_IN_S 0.8F

typedef struct {
    Demo *demo;
    WorldRenderer *renderer;
    Camera camera;
    const View *view;
    float shown_s;
} Backdrop;

static void start(App *app, Backdrop *backdrop)
{
    app_audio(app);
    backdrop->demo = demo_create(app->now_ns);
    backdrop->renderer = world_renderer_create();
    backdrop->camera = camera_make();
    backdrop->camera.shakes = false;
}

static void update_backdrop(App *app, void *state, float elapsed_s)
{
    Backdrop *backdrop = state;
    if (backdrop->demo == NULL) {
        /* A join from the command line goes straight to play, and needs no backdrop. */
        if (joining_screen_shows(app)) {
            return;
        }
        start(app, backdrop);
    }
    /* The camera looks left of its player, who then shows clear of the main menu. */
    const Vec2 lead = {-1, 0};
    const View *view =
        demo_advance(backdrop->demo, app->config.settings.reduced_motion ? 0 : elapsed_s);
    camera_update(&backdrop->camera, view, canvas_size(app->canvas), elapsed_s);
    camera_follow(&backdrop->camera, view, 0, lead, elapsed_s);
    world_renderer_update(backdrop->renderer, view, elapsed_s);
    backdrop->view = view;
    backdrop->shown_s += elapsed_s;
}

static void draw_backdrop(App *app, void *state)
{
    Backdrop *backdrop = state;
    if (backdrop->view == NULL) {
        return;
    }
    RenderOptions options = {(Quality)app->config.settings.quality, .aim.throwing = WEAPON_NONE,
                             .reduced_motion = app->config.settings.reduced_motion};
    world_renderer_draw(backdrop->renderer, app->canvas, backdrop->view, &backdrop->camera,
                        options);
    if (backdrop->shown_s < FADE_IN_S) {
        scrim_draw(app->canvas, 1 - backdrop->shown_s / FADE_IN_S);
    }
}

static void release_backdrop(App *app, void *state)
{
    (void)app;
    Backdrop *backdrop = state;
    if (backdrop->demo != NULL) {
        world_renderer_destroy(backdrop->renderer);
        demo_destroy(backdrop->demo);
    }
}

static const ScreenKind backdrop_screen = {
    .name = "backdrop",
    .state_size = sizeof(Backdrop),
    .is_scene = true,
    .is_backdrop = true,
    .update = update_backdrop,
    .draw = draw_backdrop,
    .release = release_backdrop,
};

/* Nobody else can join, so nothing listens on the network. */
static void start_practice(App *app)
{
    static const char *const flags[] = {"--map",  "range",     "--mode", "range",
                                        "--bind", "127.0.0.1", "--port", "0",
                                        "--name", "Practice",  "--web",  "off"};
    if (platform_abilities().can_host) {
        joining_screen_host(app, &(JoinPlan){0}, flags, COUNT_OF(flags));
    } else {
        joining_screen_open(app, &(JoinPlan){.address = CONNECTOR_LESSON});
    }
}

static JoinPlan plan_from_launch(const App *app, bool spectate)
{
    JoinPlan plan = {.spectate = spectate};
    if (app->config.launch.password != NULL) {
        snprintf(plan.password, sizeof plan.password, "%s", app->config.launch.password);
    }
    return plan;
}

static void join_as_player(App *app)
{
    const JoinPlan plan = plan_from_launch(app, false);
    joining_screen_open(app, &plan);
}

static void join_as_spectator(App *app)
{
    const JoinPlan plan = plan_from_launch(app, true);
    joining_screen_open(app, &plan);
}

static void open_help(App *app)
{
    help_screen_open(app, settings_default_mode());
}

static void describe_main(App *app, void *state, Form *form)
{
    (void)state;
    const PlatformAbilities can = platform_abilities();
    const bool is_new = !app->config.settings.has_played && !client_config_has_name(&app->config);
    const struct {
        bool offered;
        const char *label;
        void (*open)(App *app);
        bool needs_name;
        const char *help;
    } entries[] = {
        {is_new, "Learn to play", start_practice, false, "New here? The lesson takes a minute."},
        {!can.can_browse, "Join the match", join_as_player, true,
         "Play with everyone who is here."},
        {!can.can_browse, "Only watch", join_as_spectator, true,
         "Follow any player, or roam the map."},
        {can.can_browse, "Join a match", browser_screen_open, true,
         "Find the matches on your network."},
        {can.can_host, "Host a match", host_screen_open, true, "Play with friends, bots or both."},
        {can.can_host, "Campaign", campaign_start, true,
         "Eight heists, alone or with up to three friends."},
        {!is_new, "Practice", start_practice, false,
         "The one-minute lesson, and five challenges with medals."},
        {true, "How to play", open_help, false, "The rules and the controls, on one page."},
        {can.can_replay, "Replays", recordings_screen_open, false,
         "Watch a recorded match through anyone's eyes."},
        {true, "Settings", settings_screen_open, false,
         "Your name, the sound, the picture and the controls."},
        {can.can_quit, "Quit", app_quit, false, ""},
    };
    form_title(form, FORM_TITLE_PAGE, "");
    for (int i = 0; i < COUNT_OF(entries); i++) {
        if (!entries[i].offered) {
            continue;
        }
        const bool chosen = form_button(form, entries[i].label);
        form_help(form, "%s", entries[i].help);
        if (chosen && entries[i].needs_name) {
            name_screen_ask_once(app, entries[i].open);
        } else if (chosen) {
            entries[i].open(app);
        }
    }
}

static void update_main(App *app, void *state, float elapsed_s)
{
    (void)state;
    (void)elapsed_s;
    if (app->losses.count > 0) {
        notices_screen_open_losses(app, false);
    } else {
        notices_screen_tell_of_settings(app);
    }
}

static void draw_main(App *app, void *state)
{
    (void)state;
    const Screen *screen = app->screens.top;
    const Form *form = &screen->form;
    const float rise = form->compact ? 0.52F * form->header.height : 100;
    logo_draw(app->canvas, vec2(form->body.x, form->body.y - rise), form->compact ? 0.78F : 1,
              screen->age_s);
    const Vec2 corner = {form->body.x, form->compact ? canvas_size(app->canvas).y - 11 : 36};
    label_print(app->canvas, corner, (LabelStyle){13, .color = PALETTE_TEXT_DIM}, "%s%sversion %s",
                app->config.settings.name, app->config.settings.name[0] != '\0' ? "  ·  " : "",
                SIGHTLINE_VERSION);
}

/* One Escape too many must not end the game. It only points the way out. */
static void go_back_main(App *app, void *state)
{
    (void)state;
    Form *form = &app->screens.top->form;
    form_set_focus(form, form->row_count - 1);
}

static const ScreenKind main_screen = {
    .name = "main",
    .describe = describe_main,
    .go_back = go_back_main,
    .update = update_main,
    .draw = draw_main,
};

static bool follow_command_line(App *app, Error *error)
{
    const LaunchOptions *options = &app->config.launch;
    JoinPlan plan = plan_from_launch(app, options->spectate);
    plan.from_command_line = platform_abilities().can_quit;
    if (options->replay != NULL) {
        return replay_screen_open(app, options->replay, error);
    }
    if (options->host) {
        joining_screen_host(app, &plan, options->server_flags, options->server_flag_count);
    } else if (options->address != NULL) {
        snprintf(plan.address, sizeof plan.address, "%s", options->address);
        joining_screen_open(app, &plan);
    } else if (options->browse) {
        browser_screen_open(app);
    }
    return true;
}

void main_menu_open(App *app)
{
    app_open(app, &backdrop_screen);
    app_open(app, &main_screen);
    Error error;
    if (!follow_command_line(app, &error)) {
        app_fail(app, error.text);
    }
}
