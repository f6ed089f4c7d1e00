#include "client/render/world_renderer.h"
#include "client/screens/screens.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

static void describe_name(App *app, TextField *name, Form *form)
{
    form_field(form, "Name", name, "What others call you");
    form_help(form, app->options->name != NULL ? "For this run, --name takes its place."
                                               : "It is used from the next match that you join.");
    char cleaned[NAME_BYTES];
    if (text_copy(cleaned, sizeof cleaned, name->text) > 0) {
        text_copy(app->settings.name, sizeof app->settings.name, cleaned);
    }
}

static void describe(App *app, void *state, Form *form)
{
    static const char *const qualities[] = {
        [QUALITY_AUTO] = "Automatic", [QUALITY_LOW] = "Low", [QUALITY_HIGH] = "High"};
    const char *const keyboards[] = {scheme_caption(SCHEME_MOUSE), scheme_caption(SCHEME_CLASSIC)};
    Settings *settings = &app->settings;
    form_title(form, FORM_PANEL, "Settings");
    describe_name(app, state, form);
    if (form_slider(form, "Volume", &settings->volume_percent, 100, 5)) {
        app_apply_settings(app);
    }
    form_help(form, "Every sound also shows on screen.");
    if (form_toggle(form, "Full screen", &settings->fullscreen)) {
        app_apply_settings(app);
    }
    form_help(form, "F11 switches it at any time.");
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
    if (form_button(form, "Change the controls")) {
        app_open(app, &controls_screen);
    }
    form_help(form, "For both keyboard schemes and the gamepad.");
}

static void release(App *app, void *state)
{
    (void)state;
    app_save_settings(app);
}

static const ScreenKind kind = {"settings", sizeof(TextField), .describe = describe,
                                .release = release};

void settings_screen_open(App *app)
{
    TextField *name = app_open(app, &kind);
    *name = text_field_make(app->settings.name, NAME_BYTES);
}
