#include "client/app/button_names.h"
#include "client/screens/screens.h"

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
    const char *const lines[][3] = {
        {"Move", names.move, "Running is loud"},
        {"Sneak", names.sneak, "Slow and silent"},
        {"Blaster", names.weapons[WEAPON_BLASTER], "Loud, and it overheats"},
        {"Sword", names.weapons[WEAPON_SWORD], "Silent, and deadly from behind"},
        {"Grenade", names.weapons[WEAPON_GRENADE],
         "Hold to aim and let go to throw. It clears walls"},
        {"Decoy", names.weapons[WEAPON_DECOY], "Creatures go to look where it bounces"},
        {"Throw height", names.elevation, "A high throw drifts further on the wind"},
        {"Ping", names.ping, "Marks a place. Bots fetch a treasure that you ping"},
    };
    form_table(form, NULL, starts, 3);
    for (size_t i = 0; i < SDL_arraysize(lines); i++) {
        form_line(form, lines[i]);
    }
    if (form_toned_button(form, TONE_STRONG, "Got it")) {
        app_close(app);
    }
}

const ScreenKind help_screen = {"help", .describe = describe};
