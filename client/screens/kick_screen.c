#include "client/screens/guests.h"
#include "client/screens/screens.h"

static void describe(App *app, void *state, Form *form)
{
    (void)state;
    const View *view = play_screen_view(app);
    form_title(form, FORM_PANEL, "Kick a player");
    if (guest_count(view) == 0) {
        form_note(form, TONE_PLAIN, "Nobody else has joined.");
    }
    static const float starts[] = {0, 0.85F};
    form_table(form, NULL, starts, 2);
    for (int seat = 0; view != NULL && seat < view->seat_count; seat++) {
        const Standing *guest = guest_at(view, seat);
        if (guest != NULL && form_entry(form, (const char *const[]){guest->name, "Kick"})) {
            /* The console takes one pair of quotes off, which must not be the name's own. */
            hosting_command(app->hosting, "kick \"%s\"", guest->name);
            app_close(app);
        }
    }
    if (form_button(form, "Back")) {
        app_close(app);
    }
    form_prefer(form);
}

const ScreenKind kick_screen = {"kick", .describe = describe};
