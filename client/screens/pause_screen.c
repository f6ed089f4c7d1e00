/* The menu over a match. The host's rows are console commands to their own server. */
#include "client/screens/screens.h"
#include "client/ui/sentence.h"

static void describe_addresses(const HostingStatus *server, Form *form)
{
    if (server->shared_count == 0) {
        form_note(form, TONE_QUIET, "Only this computer can reach the match.");
    }
    for (int i = 0; i < server->shared_count; i++) {
        form_note(form, i == 0 ? TONE_STRONG : TONE_QUIET, "%s %s",
                  i == 0 ? "Friends can join at" : "On another network:", server->shared[i].text);
    }
}

/* Only the first, to leave room for the menu. The rest are listed when the match is over. */
static void describe_loss(const Notices *losses, Form *form)
{
    if (losses->count > 0) {
        form_note(form, TONE_WARNING, "%s", sentence_from(losses->kept[0].text).text);
    }
}

static void describe_host_rows(App *app, Form *form)
{
    bool paused = pause_is_on_purpose(hosting_status(app->hosting)->pause,
                                      session_status(app_session(app))->paused);
    if (form_toggle(form, "Pause for everyone", &paused)) {
        hosting_switch_pause(app->hosting, paused);
    }
    form_help(form, "The match stands still until you switch this off.");
    if (form_button(form, "Change the map or mode")) {
        map_screen_open(app);
    }
    form_help(form, "It starts a new round, and everyone stays.");
    if (form_button(form, "Kick a player")) {
        app_open(app, &kick_screen);
    }
}

static void describe(App *app, void *state, Form *form)
{
    (void)state;
    const SessionStatus *status = session_status(app_session(app));
    bool hosts = app->hosting != NULL;
    form_title(form, FORM_PANEL, status->server_name);
    if (hosts) {
        describe_addresses(hosting_status(app->hosting), form);
        describe_loss(&hosting_status(app->hosting)->losses, form);
    }
    if (form_toned_button(form, TONE_STRONG, "Back to the match")) {
        app_close(app);
    }
    if (hosts && hosting_status(app->hosting)->pause == PAUSE_HELD_BY_MENU) {
        form_help(form, "The match is paused until you go back, or a friend joins.");
    } else {
        form_help(form,
                  status->paused ? "The match is paused." : "The match goes on behind this menu.");
    }
    if (hosts) {
        describe_host_rows(app, form);
    }
    if (form_button(form, "How to play")) {
        app_open(app, &help_screen);
    }
    if (form_button(form, "Settings")) {
        settings_screen_open(app);
    }
    const char *cost =
        hosts ? "You are the host: this ends the match for everyone." : "You give up your seat.";
    bool leaves = form_button(form, "Leave for the main menu");
    form_help(form, "%s", cost);
    bool quits = form_button(form, "Quit the game");
    form_help(form, "%s", cost);
    if (leaves || quits) {
        leave_screen_open(app, quits);
    }
}

const ScreenKind pause_screen = {"pause", .describe = describe};
