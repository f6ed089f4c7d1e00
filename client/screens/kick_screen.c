#include "client/screens/screens.h"

static const char *note_on(const Guest *guest)
{
    return guest->has_left ? "Has left" : guest->spectates ? "Watching" : "";
}

static void describe(App *app, void *state, Form *form)
{
    GuestList *list = state;
    guest_list_follow(list, &hosting_status(app->hosting)->guests);
    form_title(form, FORM_PANEL, "Kick a player");
    if (list->count == 0) {
        form_note(form, TONE_PLAIN, "Nobody else has joined.");
    }
    static const float starts[] = {0, 0.6F, 0.85F};
    form_table(form, NULL, starts, 3);
    for (int i = 0; i < min_int(list->count, GUESTS_LISTED_MAX); i++) {
        const Guest *guest = &list->guests[i];
        const char *const cells[] = {guest->name, note_on(guest), guest->has_left ? "" : "Kick"};
        if (form_entry(form, cells) && !guest->has_left) {
            /* The console matches a name whatever quotes are in it or round it. */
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

const ScreenKind kick_screen = {"kick", sizeof(GuestList), .describe = describe};
