#include "client/screens/screens.h"

static void describe(App *app, void *state, Form *form)
{
    (void)state;
    const GuestList *list = &hosting_status(app->hosting)->guests;
    form_title(form, FORM_PANEL, "Kick a player");
    if (list->count == 0) {
        form_note(form, TONE_PLAIN, "Nobody else has joined.");
    }
    static const float starts[] = {0, 0.6F, 0.85F};
    form_table(form, NULL, starts, 3);
    for (int i = 0; i < min_int(list->count, GUESTS_LISTED_MAX); i++) {
        const Guest *guest = &list->guests[i];
        const char *const cells[] = {guest->name, guest->spectates ? "Watching" : "", "Kick"};
        if (form_entry(form, cells)) {
            /* The console takes one pair of quotes off, which must not be the name's own. */
            hosting_command(app->hosting, "kick \"%s\"", guest->name);
            app_close(app);
        }
    }
    if (list->count > GUESTS_LISTED_MAX) {
        form_note(form, TONE_QUIET, "%d more are not listed.", list->count - GUESTS_LISTED_MAX);
    }
    if (form_button(form, "Back")) {
        app_close(app);
    }
    form_prefer(form);
}

const ScreenKind kick_screen = {"kick", .describe = describe};
