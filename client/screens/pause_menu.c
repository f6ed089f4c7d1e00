#include "client/screens/pause_menu.h"

#include <string.h>

#include "client/hud/invitation_card.h"
#include "client/platform/platform.h"
#include "client/screens/dialogs.h"
#include "client/screens/help.h"
#include "client/screens/host_tab.h"
#include "client/screens/settings_menu.h"
#include "shared/base/text.h"

/* Warns a host that leaving ends the match for everyone. */

typedef struct {
    bool quits;
    int guests;
} Departure;

static void leave(App *app, bool quits)
{
    /* The screenshot is of the match, which must still be there. */
    if (quits && (app_hosting(app) == NULL || app->config.launch.keeps_last_frame)) {
        app_quit(app);
        return;
    }
    app_close_to_main_menu(app);
    app_leave_match(app);
    if (app->losses.count > 0 && !app->config.launch.unattended) {
        notices_screen_open_losses(app, quits);
    } else if (quits) {
        app_quit(app);
    }
}

/* Closing the window a second time is an answer. */
static bool handle_event_leave(App *app, void *state, const ScreenEvent *event)
{
    (void)state;
    if (screen_event_closes_window(event)) {
        leave(app, true);
    }
    return screen_event_closes_window(event);
}

static void describe_leave(App *app, void *state, Form *form)
{
    const Departure *departure = state;
    form_title(form, FORM_PANEL, "End the match?");
    form_note(form, TONE_PLAIN, "You are the host, and %d other %s still in it.", departure->guests,
              departure->guests == 1 ? "person is" : "people are");
    if (form_button(form, "Keep playing")) {
        app_close(app);
    }
    if (form_toned_button(form, TONE_WARNING, "End it for everyone")) {
        leave(app, departure->quits);
    }
}

static const ScreenKind leave_screen = {"leave", sizeof(Departure), .describe = describe_leave,
                                        .handle_event = handle_event_leave};

void leave_screen_open(App *app, bool quits)
{
    int guests = app_hosting(app) != NULL ? hosting_status(app_hosting(app))->guests.count : 0;
    if (guests > 0) {
        Departure *departure = app_open(app, &leave_screen);
        *departure = (Departure){quits, guests};
    } else {
        leave(app, quits);
    }
}

static void paint_invitation(Canvas *canvas, Rect area, const void *invitation)
{
    invitation_card_draw(
        canvas, rect_around(rect_centre(area), minf(area.width, area.height + 40), area.height),
        invitation);
}

static void describe_addresses(Hosting *hosting, int *shown, Form *form)
{
    const HostingStatus *server = hosting_status(hosting);
    if (server->shared_count == 0) {
        form_note(form, TONE_QUIET, "Only this computer can reach the match.");
        return;
    }
    const int step =
        form_stepper(form, "Address", server->shared[*shown % server->shared_count].text);
    form_help(form,
              "If this computer is on several networks, choose the one that your friends are on.");
    if (step != 0) {
        *shown = (*shown + step + server->shared_count) % server->shared_count;
        const char *address = server->shared[*shown].text;
        hosting_command(hosting, "link %.*s", (int)strcspn(address, ":"), address);
    }
    if (server->guests.count == 0) {
        form_note(form, TONE_QUIET,
                  "Nobody gets in? Let that port through this computer's firewall, for TCP and "
                  "UDP. Guest Wi-Fi hides devices from each other, so use the main network.");
    }
}

static void describe_invite(App *app, void *state, Form *form)
{
    form_title(form, FORM_PANEL, "Invite a friend");
    if (app_invitation(app) != NULL) {
        form_picture(form, 320, paint_invitation, app_invitation(app));
    }
    if (app_hosting(app) != NULL) {
        describe_addresses(app_hosting(app), state, form);
    }
}

static const ScreenKind invite_screen = {"invite", sizeof(int), .describe = describe_invite};

/* Only the first, to leave room for the menu. The rest are listed when the match is over. */
static void describe_loss(const ErrorList *losses, Form *form)
{
    if (losses->count > 0) {
        form_note(form, TONE_WARNING, "%s", sentence_from(losses->kept[0].text).text);
    }
}

static void describe_host_rows(App *app, const Playing *playing, Form *form)
{
    bool paused = pause_is_on_purpose(connection_pause(app->connection),
                                      session_status(app_session(app))->paused);
    if (form_toggle(form, "Pause for everyone", &paused)) {
        connection_switch_pause(app->connection, paused);
    }
    form_help(form, "The match stands still until you switch this off.");
    if (form_button(form, "Change the map or mode")) {
        map_screen_open(app, playing);
    }
    form_help(form, "It starts a new round, and everyone stays.");
    if (app->view != NULL && app->view->round.phase != PHASE_LOBBY &&
        form_button(form, "Call everyone to the lobby")) {
        app_command(app, "lobby");
        app_close(app);
    }
    if (form_button(form, "Kick a player")) {
        kick_screen_open(app);
    }
}

static void describe_pause(App *app, void *state, Form *form)
{
    const Playing *playing = state;
    const SessionStatus *status = session_status(app_session(app));
    bool hosts = app_hosting(app) != NULL;
    form_title(form, FORM_PANEL, status->server_name);
    if (hosts) {

        describe_loss(&hosting_status(app_hosting(app))->losses, form);
    }
    if (form_toned_button(form, TONE_STRONG, "Back to the match")) {
        app_close(app);
    }
    if (hosts && connection_pause(app->connection) == PAUSE_HELD_BY_MENU) {
        form_help(form, "The match is paused until you go back, or a friend joins.");
    } else {
        form_help(form,
                  status->paused ? "The match is paused." : "The match goes on behind this menu.");
    }
    if (hosts) {
        describe_host_rows(app, playing, form);
    }
    if ((hosts || app_invitation(app) != NULL) && form_button(form, "Invite a friend")) {
        app_open(app, &invite_screen);
    }
    if (form_button(form, "How to play")) {
        help_screen_open(app, playing->mode);
    }
    if (form_button(form, "Settings")) {
        settings_screen_open(app);
    }
    if (form_button(form, "Host")) {
        host_tab_open(app, playing);
    }
    form_help(form, "Run the match from here%s.",
              app_is_admin(app) ? "" : ", with the admin password");
    const char *cost =
        hosts ? "You are the host: this ends the match for everyone." : "You give up your seat.";
    bool leaves = form_button(form, "Leave for the main menu");
    form_help(form, "%s", cost);
    bool quits = platform_abilities().can_quit && form_button(form, "Quit the game");
    form_help(form, "%s", cost);
    if (leaves || quits) {
        leave_screen_open(app, quits);
    }
}

static void draw_pause(App *app, void *state)
{
    (void)state;
    const Rect panel = app->screens.top->form.panel;
    const Rect card = {panel.x + panel.width + 16, panel.y, 280, 330};
    if (app_invitation(app) != NULL && card.x + card.width < canvas_size(app->canvas).x) {
        invitation_card_draw(app->canvas, card, app_invitation(app));
    }
}

static const ScreenKind pause_screen = {"pause", sizeof(Playing), .describe = describe_pause,
                                        .draw_over = draw_pause};

void pause_screen_open(App *app, const View *view)
{
    Playing *playing = app_open(app, &pause_screen);
    if (view != NULL) {
        playing->mode = view->round.mode;
        text_copy(playing->map, sizeof playing->map, view->map->name);
    }
}

bool pause_screen_shows(const App *app)
{
    return app_shows(app, &pause_screen);
}
