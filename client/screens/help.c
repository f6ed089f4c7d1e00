#include "client/screens/help.h"
#include "client/app/button_names.h"

static void add_line(Form *form, const char *name, const char *button, const char *help)
{

    form_line(form, (const char *const[]){sentence_from(name).text, button, help});
}

static void describe_help(App *app, void *state, Form *form)
{
    const ModeId *mode = state;
    HudButtons names = button_names_in_use(&app->config.settings.bindings, &app->input);
    form_title(form, FORM_WIDE_PANEL, "How to play");
    form_note(form, TONE_PLAIN,
              "Creatures see exactly what their cones show. Stay outside, and you are not seen. "
              "Step in, and a \"?\" fills up to a \"!\": then they chase you. Running and shooting "
              "are heard as far as their rings spread. Bushes hide you.");

    form_note(form, TONE_STRONG, "%s", mode_goal(*mode));

    static const float starts[] = {0, 0.17F, 0.37F};
    form_table(form, NULL, starts, 3);
    add_line(form, "Move", names.move, "Running is loud");
    add_line(form, "Sneak", names.sneak, "Slow and silent");
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        add_line(form, weapon_name(weapon), names.weapons[weapon], weapon_help(weapon));
    }
    if (names.elevation[0] != '\0') {
        add_line(form, "Throw height", names.elevation, "A high throw drifts further on the wind");
    }
    add_line(form, "Ping", names.ping, "Marks a place. Bots fetch a treasure that you ping");
    for (EntityKind kind = 0; kind < KIND_COUNT; kind++) {
        if (kind_info(kind)->help != NULL) {
            add_line(form, kind_name(kind), "", kind_info(kind)->help);
        }
    }
    if (form_toned_button(form, TONE_STRONG, "Got it")) {
        app_close(app);
    }
}

static const ScreenKind help_screen = {"help", sizeof(ModeId), .describe = describe_help};

void help_screen_open(App *app, ModeId mode)
{
    *(ModeId *)app_open(app, &help_screen) = mode;
}
