/* The host changes the map or the mode. */
#include "client/screens/match_rows.h"
#include "client/screens/screens.h"

static void describe(App *app, void *state, Form *form)
{
    MatchChoice *choice = state;
    form_title(form, FORM_PANEL, "Change the map or mode");
    match_rows_describe(form, choice);
    if (form_toned_button(form, TONE_STRONG, "Start a new round")) {
        char map[FILE_PATH_BYTES];
        if (match_choice_map_argument(choice, map)) {
            hosting_command(app->hosting, "map %s %s", map, mode_name(choice->mode));
        } else {
            hosting_command(app->hosting, "mode %s", mode_name(choice->mode));
        }
        screen_stack_pop_to(&app->screens, screen_stack_scene(&app->screens)->kind);
    }
    form_help(form, "This round ends now, and everyone stays.");
}

static const ScreenKind kind = {"map", sizeof(MatchChoice), .describe = describe};

void map_screen_open(App *app)
{
    const View *view = play_screen_view(app);
    MatchChoice *choice = app_open(app, &kind);
    const char *folder = app->preferences.map_folder;
    if (view != NULL) {
        match_choice_init_playing(choice, folder, view->round.mode, view->map->name);
    } else {
        match_choice_init(choice, folder, "", "");
    }
}
