/* The match itself. Each frame: steer, exchange with the server, then show the new view. */
#include <stdio.h>

#include "client/app/driver.h"
#include "client/screens/screens.h"
#include "client/ui/key_hints.h"
#include "client/ui/placard.h"
#include "shared/base/text.h"
#include "shared/platform/log.h"

#define PLACARD_TOP 180.0F

typedef struct {
    Presenter presenter;
    Driver driver;
    SessionStats stats;
} Play;

static void end_match(App *app, const char *reason)
{
    if (app_is_unattended(app)) {
        app_fail(app, reason);
        return;
    }
    log_info("%s", reason);
    screen_stack_pop_to(&app->screens, &main_screen);
    message_screen_open(app, "You are out of the match", reason);
    app_leave_match(app);
}

static void take_chat(App *app, Play *play)
{
    ChatLine line;
    while (session_take_chat(app_session(app), &line)) {
        log_info("chat <%s> %s", line.scope == CHAT_SERVER ? "server" : line.name, line.text);
        hud_add_chat(play->presenter.hud, &line);
        audio_play(app->audio, SOUND_CHAT);
    }
}

static void show_view(App *app, Play *play, const View *view, float elapsed_s)
{
    const Session *session = app_session(app);
    const Ballot *ballot = session_ballot(session);
    HudFrame *frame = &play->presenter.frame;
    presenter_begin(&play->presenter, app, view, elapsed_s);
    driver_look(&play->driver, app, &play->presenter, elapsed_s);
    play->stats = session_stats(session);
    frame->stats = &play->stats;
    frame->ballot = ballot->open ? ballot : NULL;
    frame->own_vote = session_own_vote(session);
    frame->late_s = session_status(session)->spectator_delay.late_s;
    frame->show_hints = app->settings.hints && frame->aim.active;
    frame->typing = app_shows(app, &chat_screen);
    presenter_advance(&play->presenter, app, elapsed_s);
}

static void update(App *app, void *state, float elapsed_s)
{
    Play *play = state;
    Input input = driver_steer(&play->driver, app, &play->presenter, elapsed_s);
    connection_update(app->connection, app->now_ns, input);
    play->presenter.frame.view = NULL;
    const SessionStatus *status = session_status(app_session(app));
    if (app->hosting != NULL && hosting_status(app->hosting)->ended) {
        end_match(app, hosting_status(app->hosting)->farewell.text);
    } else if (status->phase == SESSION_ENDED) {
        end_match(app, status->text);
    } else {
        if (app->hosting != NULL) {
            bool in_menu = !app_scene_is_in_front(app) && !app_shows(app, &chat_screen);
            hosting_follow_menu(app->hosting, in_menu, status->paused);
        }
        take_chat(app, play);
        const View *view = session_view(app_session(app), app->now_ns);
        if (view != NULL) {
            show_view(app, play, view, elapsed_s);
        }
    }
}

static void draw_spectator_wait(Canvas *canvas, SpectatorDelay delay)
{
    char text[96];
    (void)snprintf(text, sizeof text, "Spectators see this match %d s late. It appears in %d s",
                   delay.late_s, delay.wait_s);
    placard_draw(canvas, PLACARD_TOP, text,
                 1 - (float)delay.wait_s / (float)max_int(delay.late_s, 1));
}

static void draw(App *app, void *state)
{
    Play *play = state;
    const SessionStatus *status = session_status(app_session(app));
    const HudFrame *frame = &play->presenter.frame;
    Pause pause = app->hosting != NULL ? hosting_status(app->hosting)->pause : PAUSE_NOT_THE_MENUS;
    presenter_draw(&play->presenter, app);
    if (status->phase != SESSION_PLAYING) {
        bool downloading = status->phase == SESSION_DOWNLOADING;
        placard_draw(app->canvas, PLACARD_TOP, status->text,
                     downloading ? status->progress : PLACARD_NO_PROGRESS);
    } else if (pause_is_on_purpose(pause, status->paused) && !app_shows(app, &pause_screen)) {
        placard_draw(app->canvas, PLACARD_TOP, "The host has paused the match",
                     PLACARD_NO_PROGRESS);
    } else if (status->spectator_delay.wait_s > 0) {
        draw_spectator_wait(app->canvas, status->spectator_delay);
    }
    if (frame->view != NULL && frame->view->seat == SEAT_NONE && app_scene_is_in_front(app)) {
        const HudButtons *names = frame->buttons;
        const KeyHint hints[] = {{names->weapons[WEAPON_BLASTER], "Next player"},
                                 {names->move, "Roam"},
                                 {names->elevation, "Zoom"}};
        Vec2 screen = canvas_size(app->canvas);
        key_hints_draw(app->canvas, vec2(screen.x / 2, screen.y - 20), ALIGN_CENTRE, hints, 3);
    }
    /* Only with the mouse is the crosshair where a click on the ballot would land. */
    app->pointer_hidden = frame->view != NULL && frame->aim.active &&
                          (frame->ballot == NULL || app->hands.scheme == SCHEME_MOUSE);
}

static void take_action(App *app, Play *play, Action action)
{
    Session *session = app_session(app);
    if (action == ACTION_CHAT || action == ACTION_TEAM_CHAT) {
        chat_screen_open(app, action == ACTION_TEAM_CHAT);
    } else if (action == ACTION_PING && play->presenter.frame.aim.active) {
        session_ping(session, play->presenter.frame.aim.cursor);
    } else if (action == ACTION_SWITCH_TEAM) {
        session_switch_team(session);
    } else if (action >= ACTION_VOTE_1 && action <= ACTION_VOTE_3) {
        session_vote(session, action - ACTION_VOTE_1);
    } else {
        presenter_handle_action(&play->presenter, action);
    }
}

static bool handle_event(App *app, void *state, const ScreenEvent *event)
{
    Play *play = state;
    if (screen_event_closes_window(event)) {
        leave_screen_open(app, true);
    } else if (menu_keys_open_menu(event->sdl)) {
        toast_hide(&app->toast); /* It would cover the menu's title. */
        app_open(app, &pause_screen);
    } else if (screen_event_is_click(event) && play->presenter.frame.ballot != NULL) {
        int choice = hud_ballot_choice_at(canvas_size(app->canvas), event->pointer);
        if (choice != HUD_VOTE_NONE) {
            session_vote(app_session(app), choice);
        }
    } else {
        take_action(app, play, event->action);
    }
    return true;
}

static void release(App *app, void *state)
{
    (void)app;
    Play *play = state;
    driver_release(&play->driver);
    presenter_release(&play->presenter);
}

static const ScreenKind kind = {
    .name = "play",
    .state_size = sizeof(Play),
    .is_scene = true,
    .handle_event = handle_event,
    .update = update,
    .draw = draw,
    .release = release,
};

static void tell(Play *play, const char *text)
{
    ChatLine line = {.scope = CHAT_SERVER, .seat = SEAT_NONE};
    if (text_copy(line.text, sizeof line.text, text) > 0) {
        hud_add_chat(play->presenter.hud, &line);
    }
}

void play_screen_open(App *app)
{
    Play *play = app_open(app, &kind);
    play->presenter = presenter_make();
    play->driver = driver_make(app);
    tell(play, session_status(app_session(app))->motd);
    if (app->hosting != NULL && hosting_status(app->hosting)->shared_count > 0) {
        char invitation[CHAT_TEXT_BYTES];
        snprintf(invitation, sizeof invitation, "Friends can join at %s",
                 hosting_status(app->hosting)->shared[0].text);
        tell(play, invitation);
    }
}

const View *play_screen_view(const App *app)
{
    const Screen *screen = screen_stack_scene(&app->screens);
    return screen->kind == &kind ? ((const Play *)screen->state)->presenter.frame.view : NULL;
}
