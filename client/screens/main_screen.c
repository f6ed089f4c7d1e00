#include "client/canvas/label.h"
#include "client/render/palette.h"
#include "client/screens/screens.h"
#include "client/ui/logo.h"
#include "shared/base/memory.h"

/* Nobody else can join, so nothing listens on the network. */
static void start_practice(App *app)
{
    static const char *const flags[] = {"--map",     "range",  "--mode", "range",  "--bind",
                                        "127.0.0.1", "--port", "0",      "--name", "Practice"};
    joining_screen_host(app, &(JoinPlan){0}, flags, COUNT_OF(flags));
}

static void describe(App *app, void *state, Form *form)
{
    (void)state;
    form_title(form, FORM_TITLE_PAGE, "");
    if (form_button(form, "Join a match")) {
        browser_screen_open(app);
    }
    form_help(form, "Find the matches on your network.");
    if (form_button(form, "Host a match")) {
        host_screen_open(app);
    }
    form_help(form, "Play with friends, bots or both.");
    if (form_button(form, "Practice")) {
        start_practice(app);
    }
    form_help(form, "New here? Start with the one-minute lesson.");
    if (form_button(form, "How to play")) {
        app_open(app, &help_screen);
    }
    form_help(form, "The rules and the controls, on one page.");
    if (form_button(form, "Replays")) {
        recordings_screen_open(app);
    }
    form_help(form, "Watch a recorded match through anyone's eyes.");
    if (form_button(form, "Settings")) {
        settings_screen_open(app);
    }
    form_help(form, "Your name, the sound, the picture and the controls.");
    if (form_button(form, "Quit")) {
        app_quit(app);
    }
}

static void update(App *app, void *state, float elapsed_s)
{
    (void)state;
    (void)elapsed_s;
    if (app->losses.count > 0) {
        notices_screen_open_losses(app, false);
    } else {
        notices_screen_tell_of_settings(app);
    }
}

static void draw(App *app, void *state)
{
    (void)state;
    const Screen *screen = app->screens.top;
    logo_draw(app->canvas, vec2(screen->form.body.x, screen->form.body.y - 100), screen->age_s);
    label_print(app->canvas, vec2(screen->form.body.x, 36),
                (LabelStyle){13, .color = PALETTE_TEXT_DIM}, "Playing as %s  ·  version %s",
                app_player_name(app), SIGHTLINE_VERSION);
}

/* One Escape too many must not end the game. It only points the way out. */
static void go_back(App *app, void *state)
{
    (void)state;
    Form *form = &app->screens.top->form;
    form_set_focus(form, form->row_count - 1);
}

const ScreenKind main_screen = {
    .name = "main",
    .describe = describe,
    .go_back = go_back,
    .update = update,
    .draw = draw,
};
