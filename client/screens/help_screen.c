#include "client/app/button_names.h"
#include "client/screens/screens.h"

static void add_line(Form *form, const char *name, const char *button, const char *help)
{
    char title[FORM_CELL_BYTES];
    SDL_snprintf(title, sizeof title, "%c%s", SDL_toupper(name[0]), name + 1);
    form_line(form, (const char *const[]){title, button, help});
}

static void describe(App *app, void *state, Form *form)
{
    (void)state;
    HudButtons names = button_names(&app->settings.bindings, app->hands.scheme);
    form_title(form, FORM_WIDE_PANEL, "How to play");
    form_note(form, TONE_PLAIN,
              "Creatures see exactly what their cones show. Stay outside, and you are not seen. "
              "Step in, and a \"?\" fills up to a \"!\": then they chase you. Running and shooting "
              "are heard as far as their rings spread. Bushes hide you.");
    const View *view = play_screen_view(app);
    form_note(form, TONE_STRONG, "%s", mode_goal(view != NULL ? view->round.mode : MODE_HEIST));

    static const float starts[] = {0, 0.17F, 0.37F};
    form_table(form, NULL, starts, 3);
    add_line(form, "Move", names.move, "Running is loud");
    add_line(form, "Sneak", names.sneak, "Slow and silent");
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        add_line(form, weapon_name(weapon), names.weapons[weapon], weapon_help(weapon));
    }
    add_line(form, "Throw height", names.elevation, "A high throw drifts further on the wind");
    add_line(form, "Ping", names.ping, "Marks a place. Bots fetch a treasure that you ping");
    if (form_toned_button(form, TONE_STRONG, "Got it")) {
        app_close(app);
    }
}

const ScreenKind help_screen = {"help", .describe = describe};
