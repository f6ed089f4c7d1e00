#include "client/screens/host_tab.h"

#include <string.h>

#include "client/screens/match_choice.h"
#include "shared/base/text.h"

enum { REPLY_LINES_SHOWN = 40 };

/* From afar only the players are known. A command reaches the spectators. */
static GuestList guests_now(const App *app)
{
    if (app_hosting(app) != NULL) {
        return hosting_status(app_hosting(app))->guests;
    }
    GuestList list = {0};
    for (int seat = 0; app->view != NULL && seat < app->view->seat_count; seat++) {
        const PlayerInfo *player = &app->view->player_infos[seat];
        if (player->taken && !player->bot && seat != app->view->seat &&
            list.count++ < GUESTS_LISTED_MAX) {
            memcpy(list.guests[list.count - 1].name, player->name, NAME_BYTES);
        }
    }
    return list;
}

/* One command, for whichever guest is chosen. */
typedef struct {
    const char *title;
    const char *label;
    const char *command;
} GuestAction;

static const GuestAction GUEST_ACTIONS[] = {
    {"Kick a player", "Kick", "kick"},
    {"Mute a player", "Mute", "mute"},
    {"Unmute a player", "Unmute", "unmute"},
};

typedef struct {
    const GuestAction *action;
    GuestList list;
} GuestChoice;

static const char *note_on(const Guest *guest)
{
    return guest->has_left ? "Has left" : guest->spectates ? "Watching" : "";
}

static void describe_guests(App *app, void *state, Form *form)
{
    GuestChoice *choice = state;
    GuestList *list = &choice->list;
    const GuestList now = guests_now(app);
    guest_list_follow(list, &now);
    form_title(form, FORM_PANEL, choice->action->title);
    if (list->count == 0) {
        form_note(form, TONE_PLAIN, "Nobody else has joined.");
    }
    static const float starts[] = {0, 0.6F, 0.85F};
    form_table(form, NULL, starts, 3);
    for (int i = 0; i < min_int(list->count, GUESTS_LISTED_MAX); i++) {
        const Guest *guest = &list->guests[i];
        const char *const cells[] = {guest->name, note_on(guest),
                                     guest->has_left ? "" : choice->action->label};
        if (form_entry(form, cells) && !guest->has_left) {
            /* The console matches a name whatever quotes are in it or round it. */
            app_command(app, "%s \"%s\"", choice->action->command, guest->name);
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

static const ScreenKind guest_screen = {"kick", sizeof(GuestChoice), .describe = describe_guests};

static void guest_screen_open(App *app, const GuestAction *action)
{
    GuestChoice *choice = app_open(app, &guest_screen);
    choice->action = action;
}

void kick_screen_open(App *app)
{
    guest_screen_open(app, &GUEST_ACTIONS[0]);
}

/* The host changes the map or the mode. */

static void describe_map(App *app, void *state, Form *form)
{
    MatchChoice *choice = state;
    form_title(form, FORM_PANEL, "Change the map or mode");
    match_choice_describe(form, choice);
    if (form_toned_button(form, TONE_STRONG, "Start a new round")) {
        match_choice_send(app, choice);
        app_close_to_scene(app);
    }
    form_help(form, "This round ends now, and everyone stays.");
}

static const ScreenKind map_screen = {"map", sizeof(MatchChoice), .describe = describe_map};

void map_screen_open(App *app, const Playing *playing)
{
    MatchChoice *choice = app_open(app, &map_screen);
    if (playing->map[0] != '\0') {
        match_choice_init_playing(choice, playing->mode, playing->map);
    } else {
        match_choice_init(choice, "", "");
    }
}

typedef struct {
    Playing playing;
    TextField password;
    TextField command;
} HostTab;

static void describe_login(App *app, HostTab *tab, Form *form)
{
    const AdminLink *admin = session_admin(app_session(app));
    const bool entered = form_secret_field(form, "Password", &tab->password, "The admin password");
    if (form->focus_key == 0) {
        form_set_focus(form, 0); /* Which opens an on-screen keyboard. */
    }
    if ((form_toned_button(form, TONE_STRONG, "Log in") || entered) &&
        tab->password.text[0] != '\0') {
        session_log_in(app_session(app), tab->password.text);
        tab->password = text_field_make("", TEXT_FIELD_BYTES);
    }
    if (admin->phase == ADMIN_REFUSED) {
        form_note(form, TONE_WARNING, "%s.", sentence_from(refusal_text(admin->refusal)).text);
    } else if (admin->phase == ADMIN_LOGGING_IN) {
        form_progress(form, -1);
    }
}

static void describe_reply(const char *reply, Form *form)
{
    for (int shown = 0; *reply != '\0' && shown < REPLY_LINES_SHOWN; shown++) {
        const size_t length = strcspn(reply, "\n");
        char line[FORM_TEXT_BYTES];
        text_clean(line, sizeof line, reply, length);
        form_note(form, TONE_QUIET, "%s", line);
        reply += length + (reply[length] == '\n');
    }
}

static void describe_controls(App *app, HostTab *tab, Form *form)
{
    if (form_button(form, "Change the map or mode")) {
        map_screen_open(app, &tab->playing);
    }
    form_prefer(form);
    if (form_button(form, "Go to the next map")) {
        app_command(app, "next");
        app_close_to_scene(app);
    }
    for (int i = 0; i < COUNT_OF(GUEST_ACTIONS); i++) {
        if (form_button(form, GUEST_ACTIONS[i].title)) {
            guest_screen_open(app, &GUEST_ACTIONS[i]);
        }
    }
    bool paused = session_status(app_session(app))->paused;
    /* A host's own switch is in the menu before this, which also pauses while they are alone. */
    if (app_hosting(app) == NULL && form_toggle(form, "Pause for everyone", &paused)) {
        app_command(app, "%s", paused ? "pause" : "resume");
    }
    if (form_field(form, "Command", &tab->command, "say Pizza is here") &&
        tab->command.text[0] != '\0') {
        app_command(app, "%s", tab->command.text);
        tab->command = text_field_make("", TEXT_FIELD_BYTES);
    }
    form_help(form, "Any command of the server's console.");
    describe_reply(app->reply, form);
}

static void describe_tab(App *app, void *state, Form *form)
{
    form_title(form, FORM_PANEL, "Host");
    if (app_is_admin(app)) {
        describe_controls(app, state, form);
    } else {
        describe_login(app, state, form);
    }
    if (form_button(form, "Back")) {
        app_close(app);
    }
}

static const ScreenKind tab_screen = {"admin", sizeof(HostTab), .describe = describe_tab};

void host_tab_open(App *app, const Playing *playing)
{
    app->reply[0] = '\0';
    const TextField empty = text_field_make("", TEXT_FIELD_BYTES);
    *(HostTab *)app_open(app, &tab_screen) = (HostTab){*playing, empty, empty};
}
