#include "client/screens/settings_menu.h"

#include "client/platform/platform.h"
#include "client/render/palette.h"
#include "client/render/world_renderer.h"
#include "shared/base/text.h"

/* Waits for the control that an action is to be bound to. */

/* Well past a stick's drift, and past its spring back from the other side. */
#define DELIBERATE_AMOUNT 0.7F

typedef struct {
    Scheme scheme;
    Action action;
} Capture;

static void describe_capture(App *app, void *state, Form *form)
{
    (void)app;
    const Capture *capture = state;
    bool on_pad = capture->scheme == SCHEME_GAMEPAD;
    form_title(form, FORM_PANEL, action_caption(capture->action));
    form_note(form, TONE_STRONG,
              on_pad ? "Press a button or a trigger, or tilt a stick."
                     : "Press a key or a mouse button, or turn the wheel.");
    form_note(form, TONE_QUIET, "If another action has it, the two swap. %s cancels.",
              on_pad ? "Start" : "Escape");
}

static bool handle_event_capture(App *app, void *state, const ScreenEvent *event)
{
    const Capture *capture = state;
    ControlChange changes[CONTROL_CHANGES_MAX];
    int count = control_changes(event->platform, changes);
    for (int i = 0; i < count; i++) {
        Control control = changes[i].control;
        if (changes[i].amount >= DELIBERATE_AMOUNT && scheme_accepts(capture->scheme, control)) {
            bindings_assign(&app->config.settings.bindings, capture->scheme, capture->action,
                            control);
            app->menu_keys.held = MENU_KEY_NONE;
            app_close(app);
            return true;
        }
    }
    return false;
}

static const ScreenKind capture_screen = {"capture", sizeof(Capture), .describe = describe_capture,
                                          .handle_event = handle_event_capture};

static void capture_screen_open(App *app, Scheme scheme, Action action)
{
    Capture *capture = app_open(app, &capture_screen);
    *capture = (Capture){scheme, action};
}

/* Every action of one scheme, with the control that it is bound to. */

typedef struct {
    int offset; /* From the player's keyboard scheme to the one that is shown. */
} ControlsPage;

static void describe_controls(App *app, void *state, Form *form)
{
    ControlsPage *page = state;
    Bindings *bindings = &app->config.settings.bindings;
    Scheme scheme = (Scheme)((app->config.settings.keyboard_scheme + page->offset) % SCHEME_COUNT);
    form_title(form, FORM_PANEL, "Controls");
    page->offset += form_stepper(form, "Scheme", scheme_caption(scheme)) + SCHEME_COUNT;
    page->offset %= SCHEME_COUNT;
    if (form_button(form, "Restore this scheme's defaults")) {
        bindings_reset(bindings, scheme);
    }

    static const float starts[] = {0, 0.58F};
    form_table(form, (const char *const[]){"ACTION", "CONTROL"}, starts, 2);
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (!scheme_offers(scheme, action)) {
            continue;
        }
        ControlText label = control_label(bindings->controls[scheme][action]);
        const char *const cells[] = {action_caption(action), label.text[0] ? label.text : "None"};
        if (form_entry(form, cells)) {
            capture_screen_open(app, scheme, action);
        }
    }
}

static const ScreenKind controls_screen = {"controls", sizeof(ControlsPage),
                                           .describe = describe_controls};

static void describe_name(App *app, TextField *name, Form *form)
{
    form_field(form, "Name", name, "What others call you");
    form_help(form, app->config.launch.name != NULL
                        ? "For this run, --name takes its place."
                        : "It is used from the next match that you join.");
    char cleaned[NAME_BYTES];
    if (text_copy(cleaned, sizeof cleaned, name->text) > 0) {
        text_copy(app->config.settings.name, sizeof app->config.settings.name, cleaned);
    }
}

static void describe_access(App *app, void *state, Form *form)
{
    (void)state;
    static const char *const palettes[PALETTE_COUNT] = {"Standard", "For red and green",
                                                        "For blue and yellow"};
    static const char *const sneaks[] = {"Hold", "Toggle"};
    Settings *settings = &app->config.settings;
    form_title(form, FORM_PANEL, "Accessibility");
    form_choice(form, "Colours", &settings->palette, palettes, PALETTE_COUNT);
    form_help(form, "Choose the colours that you find hard to tell apart.");
    char scale[16];
    (void)snprintf(scale, sizeof scale, "%d%%", settings->scale_percent);
    settings->scale_percent =
        clamp_int(settings->scale_percent + 10 * form_stepper(form, "Interface size", scale),
                  SETTINGS_SCALE_LEAST, SETTINGS_SCALE_MOST);
    form_toggle(form, "Reduce motion and flashes", &settings->reduced_motion);
    form_toggle(form, "Show sounds", &settings->sound_markers);
    form_help(form, "A marker round you points to each sound that you would hear.");
    int toggles = settings->sneak_toggles;
    form_choice(form, "Sneaking", &toggles, sneaks, COUNT_OF(sneaks));
    settings->sneak_toggles = toggles != 0;
    if (form->gesture.kind != GESTURE_NONE) {
        app_apply_settings(app);
    }
}

static const ScreenKind access_screen = {"accessibility", .describe = describe_access};

static void describe_settings(App *app, void *state, Form *form)
{
    static const char *const qualities[] = {
        [QUALITY_AUTO] = "Automatic", [QUALITY_LOW] = "Low", [QUALITY_HIGH] = "High"};
    const char *const keyboards[] = {scheme_caption(SCHEME_MOUSE), scheme_caption(SCHEME_CLASSIC)};
    Settings *settings = &app->config.settings;
    form_title(form, FORM_PANEL, "Settings");
    describe_name(app, state, form);
    if (form_slider(form, "Volume", &settings->volume_percent, 100, 5)) {
        app_apply_settings(app);
    }
    if (form_slider(form, "Music", &settings->music_percent, 100, 5)) {
        app_apply_settings(app);
    }
    if (form_toggle(form, "Full screen", &settings->fullscreen)) {
        app_apply_settings(app);
    }
    form_help(form, "F11 switches it at any time.");
    if (platform_abilities().can_quit &&
        form_choice(form, "Window size", &settings->window_size, settings_window_sizes,
                    SETTINGS_WINDOW_SIZES)) {
        app_apply_window_size(app);
    }
    form_choice(form, "Picture quality", &settings->quality, qualities, COUNT_OF(qualities));
    form_help(form, "Automatic turns the effects down if the game runs slowly.");
    form_toggle(form, "Screen shake", &settings->shake);
    form_help(form, "Blasts and hits shake the picture, but never your aim.");
    form_toggle(form, "Hints", &settings->hints);
    form_help(form, "They teach the controls during your first round of a match.");
    form_choice(form, "Keyboard", &settings->keyboard_scheme, keyboards, COUNT_OF(keyboards));
    form_help(form, settings->keyboard_scheme == SCHEME_MOUSE
                        ? "Keys move you, and the mouse aims."
                        : "Up and down drive, left and right turn. No mouse is needed.");
    form_toggle(form, "Gamepad aim assist", &settings->aim_assist);
    form_help(form, "Bends a stick's aim slightly toward a foe in sight.");
    if (form_button(form, "Accessibility")) {
        app_open(app, &access_screen);
    }
    form_help(form, "Colours, size, motion, markers for sounds, and sneaking.");
    if (form_button(form, "Change the controls")) {
        app_open(app, &controls_screen);
    }
    form_help(form, "For both keyboard schemes and the gamepad.");
}

static void release_settings(App *app, void *state)
{
    (void)state;
    app_save_settings(app);
}

static const ScreenKind settings_screen = {
    "settings", sizeof(TextField), .describe = describe_settings, .release = release_settings};

void settings_screen_open(App *app)
{
    TextField *name = app_open(app, &settings_screen);
    *name = text_field_make(app->config.settings.name, NAME_BYTES);
}
