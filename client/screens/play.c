#include "client/screens/play.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "client/app/player_controller.h"
#include "client/app/touch_controls.h"
#include "client/canvas/paint.h"
#include "client/hud/help_panels.h"
#include "client/hud/layout.h"
#include "client/hud/markers.h"
#include "client/platform/platform.h"
#include "client/render/palette.h"
#include "client/render/viewer.h"
#include "client/screens/dialogs.h"
#include "client/screens/lobby_menu.h"
#include "client/screens/pause_menu.h"
#include "client/ui/widgets.h"
#include "shared/base/text.h"

/* The line being typed, under the HUD's chat. The match goes on behind it. */

#define AUDIENCE_WIDTH 58.0F

typedef struct {
    TextField text;
    bool team_only;
} Draft;

static Layout layout_of(const App *app)
{
    return layout_make(canvas_size(app->canvas), app->input.by_touch);
}

static void send_draft(App *app, const Draft *draft)
{
    char line[CHAT_TEXT_BYTES];
    if (text_copy(line, sizeof line, draft->text.text) > 0) {
        session_say(app_session(app), line, draft->team_only);
    }
    app_close(app);
}

static bool handle_event_chat(App *app, void *state, const ScreenEvent *event)
{
    Draft *draft = state;
    if (screen_event_closes_window(event)) {
        leave_screen_open(app, true);
    } else if (platform_event_is_touch(event->platform)) {
        const Rect entry = layout_of(app).chat_entry;
        if (!rect_contains(entry, event->pointer)) {
            app_close(app);
        }
        draft->team_only ^= event->pointer.x < entry.x + AUDIENCE_WIDTH;
    } else if (event->key == MENU_KEY_CHOOSE) {
        send_draft(app, draft);
    } else if (event->key == MENU_KEY_BACK) {
        app_close(app);
    } else if (event->key == MENU_KEY_UP || event->key == MENU_KEY_DOWN) {
        draft->team_only = !draft->team_only;
    } else {
        text_field_handle_event(&draft->text, event->platform);
    }
    return true;
}

static void draw_chat(App *app, void *state)
{
    const Draft *draft = state;
    Canvas *canvas = app->canvas;
    Rect rect = layout_of(app).chat_entry;
    Color tint = draft->team_only ? PALETTE_GOOD : PALETTE_ACCENT;
    paint_box(canvas, rect, 6, PALETTE_PANEL_RAISED);
    label_draw(canvas, vec2(rect.x + AUDIENCE_WIDTH / 2, rect_centre(rect).y),
               (LabelStyle){14, tint, ALIGN_CENTRE, .bold = true},
               draft->team_only ? "Team" : "All");
    Rect field = {rect.x + AUDIENCE_WIDTH, rect.y, rect.width - AUDIENCE_WIDTH, rect.height};
    FieldLook look = {app->input.by_touch ? "Say something" : "Enter sends, Tab: all or team",
                      .focused = true, .clock_s = app->screens.top->age_s};
    field_draw(canvas, field, &draft->text, look);
    paint_box_outline(canvas, rect, 6, 1.5F, tint);
}

static const ScreenKind chat_screen = {"chat", sizeof(Draft), .takes_text = true,
                                       .handle_event = handle_event_chat, .draw = draw_chat};

static void chat_screen_open(App *app, bool team_only)
{
    Draft *draft = app_open(app, &chat_screen);
    *draft = (Draft){text_field_make("", CHAT_TEXT_BYTES), team_only};
}

/* The match itself. Each frame: steer, exchange with the server, then show the new view. */

#define STATUS_TOP(canvas) (0.35F * canvas_size(canvas).y) /* Under the HUD's banner. */

#define STATS_INTERVAL_NS UINT64_C(5000000000)

typedef struct {
    Presenter presenter;
    PlayerController controller;
    SessionStats stats;
    TouchControls touch;
    bool scores_are_open; /* By a finger. */
    uint64_t stats_logged_ns;
    Phase logged_phase;
} Play;

static void end_match(App *app, const char *reason)
{
    if (app->config.launch.unattended) {
        app_fail(app, reason);
        return;
    }
    platform_log(PLATFORM_LOG_INFO, "%s", reason);
    app_close_to_main_menu(app);
    message_screen_open(app, "You are out of the match", reason);
    app_leave_match(app);
}

static void take_chat(App *app, Play *play)
{
    ChatLine line;
    while (session_take_chat(app_session(app), &line)) {
        platform_log(PLATFORM_LOG_INFO, "chat <%s> %s",
                     line.scope == CHAT_SERVER ? "server" : line.name, line.text);
        hud_add_chat(play->presenter.hud, &line);
        audio_play(app->audio, SOUND_CHAT);
    }
}

static Controls controls_of(const App *app)
{

    return (Controls){&app->input, app->pointer, !app_scene_is_in_front(app)};
}

/* Totals, so that any two lines give the figures of the time between them. */
static void log_stats(App *app, Play *play)
{
    const SessionStats *stats = &play->stats;
    if (app->config.launch.verbose && app->now_ns - play->stats_logged_ns >= STATS_INTERVAL_NS) {
        play->stats_logged_ns = app->now_ns;
        platform_log(PLATFORM_LOG_INFO,
                     "net route=%s ping_ms=%.0f snapshots=%" PRIu64 " lost=%" PRIu64
                     " predictions=%" PRIu64 " error_m=%.3f frames=%" PRIu64
                     " interpolated=%" PRIu64,
                     stats->route != NULL ? stats->route : "none", (double)stats->ping_ms,
                     stats->snapshots_received, stats->snapshots_lost, stats->predictions,
                     stats->prediction_error_total_m,
                     stats->frames_interpolated + stats->frames_extrapolated + stats->frames_frozen,
                     stats->frames_interpolated);
    }
}

static void log_progress(const App *app, Play *play, const View *view)
{
    if (app->config.launch.verbose && view->round.phase != play->logged_phase) {
        static const char *const phases[] = {"waiting", "warmup", "play", "results", "lobby"};
        play->logged_phase = view->round.phase;
        platform_log(PLATFORM_LOG_INFO, "round %d %s", view->round.number,
                     phases[view->round.phase]);
    }
    for (int i = 0; i < view->event_count && app->config.launch.verbose; i++) {
        const Event *event = &view->events[i];
        if (event_is_vital(event->kind) && viewer_is(view, event->actor)) {
            platform_log(PLATFORM_LOG_INFO, "%s %g", event_name(event->kind),
                         (double)event->amount);
        }
    }
}

static void show_view(App *app, Play *play, const View *view, float elapsed_s)
{
    const Session *session = app_session(app);
    const Ballot *ballot = session_ballot(session);
    HudFrame *frame = &play->presenter.frame;
    presenter_begin(&play->presenter, &app->input, view, elapsed_s);
    controller_look(&play->controller, controls_of(app), &play->presenter, elapsed_s);
    play->stats = session_stats(session);
    frame->stats = &play->stats;
    frame->ballot = ballot->open && view->round.phase == PHASE_RESULTS ? ballot : NULL;
    frame->own_vote = session_own_vote(session);
    frame->late_s = session_status(session)->spectator_delay.late_s;
    frame->show_hints = app->config.settings.hints && frame->aim.active;
    frame->typing = app_shows(app, &chat_screen);
    frame->show_scoreboard =
        (frame->show_scoreboard || play->scores_are_open) && app_scene_is_in_front(app);
    frame->touch = touch_controls_look(&play->touch);
    frame->invitation = app_scene_is_in_front(app) ? app_invitation(app) : NULL;
    log_stats(app, play);
    log_progress(app, play, view);
    Achievements *achievements = &app->config.settings.achievements;
    const Achievements before = *achievements;
    frame->achievements = achievements;
    presenter_advance(&play->presenter, app_audio(app), elapsed_s);
    if (memcmp(&before, achievements, sizeof before) != 0) {
        app_save_settings(app);
    }
    if (app->config.launch.autopilot) {
        session_get_ready(app_session(app), view);
    }
    app->frames_played++;
}

static void update_play(App *app, void *state, float elapsed_s)
{
    Play *play = state;
    if (!app_scene_is_in_front(app) || !app->input.by_touch) {
        play->touch = (TouchControls){0};
        play->scores_are_open = false;
    }
    Input input =
        controller_steer(&play->controller, controls_of(app), &play->presenter, elapsed_s);
    const bool in_lobby = app->view == NULL || app->view->round.phase == PHASE_LOBBY;
    connection_update(app->connection, app->now_ns, input);
    play->presenter.frame.view = app->view = NULL;
    if (connection_end_reason(app->connection) != NULL) {
        end_match(app, connection_end_reason(app->connection));
        return;
    }
    connection_follow_menu(app->connection, !app_scene_is_in_front(app) &&
                                                !app_shows(app, &chat_screen) && !in_lobby);
    take_chat(app, play);
    const View *view = session_view(app_session(app), app->now_ns);
    if (view != NULL) {
        app->view = view;
        show_view(app, play, view, elapsed_s);
    }
}

static void draw_spectator_wait(Canvas *canvas, SpectatorDelay delay)
{
    char text[96];
    (void)snprintf(text, sizeof text, "Spectators see this match %d s late. It appears in %d s",
                   delay.late_s, delay.wait_s);
    status_banner_draw(canvas, STATUS_TOP(canvas), text,
                       1 - (float)delay.wait_s / (float)max_int(delay.late_s, 1));
}

static void draw_play(App *app, void *state)
{
    Play *play = state;
    const SessionStatus *status = session_status(app_session(app));
    const HudFrame *frame = &play->presenter.frame;
    Pause pause = connection_pause(app->connection);
    presenter_draw(&play->presenter);
    if (status->phase != SESSION_PLAYING) {
        bool downloading = status->phase == SESSION_DOWNLOADING;
        status_banner_draw(app->canvas, STATUS_TOP(app->canvas), status->text,
                           downloading ? status->progress : STATUS_BANNER_NO_PROGRESS);
    } else if (pause_is_on_purpose(pause, status->paused) && !pause_screen_shows(app)) {
        status_banner_draw(app->canvas, STATUS_TOP(app->canvas), "The host has paused the match",
                           STATUS_BANNER_NO_PROGRESS);
    } else if (status->spectator_delay.wait_s > 0) {
        draw_spectator_wait(app->canvas, status->spectator_delay);
    }
    if (frame->view != NULL && frame->view->seat == SEAT_NONE && app_scene_is_in_front(app) &&
        !layout_of(app).compact) {
        const HudButtons *names = frame->buttons;
        const KeyHint hints[] = {{names->weapons[WEAPON_BLASTER], "Next player"},
                                 {names->move, "Roam"},
                                 {names->elevation, "Zoom"},
                                 {names->ping, "Follow the action"}};
        Vec2 screen = canvas_size(app->canvas);
        key_hints_draw(app->canvas, vec2(screen.x / 2, screen.y - 20), ALIGN_CENTRE, hints,
                       COUNT_OF(hints));
    }
    /* Only with the mouse is the crosshair where a click on the ballot would land. */
    app->pointer_hidden = frame->view != NULL && frame->aim.active &&
                          (frame->ballot == NULL || app->input.scheme == SCHEME_MOUSE);
}

static bool is_in(const App *app, Phase phase)
{
    return app->view != NULL && app->view->round.phase == phase;
}

/* The buttons of the lobby, or the cards under the results. */
static void choose(App *app, int choice)
{
    Session *session = app_session(app);
    const PlayerInfo *own = app->view != NULL ? view_player_info(app->view, app->view->seat) : NULL;
    if (own != NULL && is_in(app, PHASE_RESULTS)) {
        session_vote(session, choice);
        session_set_ready(session, true);
    } else if (own != NULL && is_in(app, PHASE_LOBBY) && choice == 0) {
        session_set_ready(session, !own->ready);
    } else if (own != NULL && is_in(app, PHASE_LOBBY) && choice == 1) {
        lobby_screen_open(app);
    }
}

static int choice_at(const App *app, const Layout *layout, Vec2 pointer)
{
    if (is_in(app, PHASE_LOBBY)) {
        return rect_contains(layout->ready_button, pointer)     ? 0
               : rect_contains(layout->options_button, pointer) ? 1
                                                                : -1;
    }
    return is_in(app, PHASE_RESULTS) ? layout_ballot_choice_at(layout, pointer) : -1;
}

static void ping(App *app, const HudFrame *frame, bool aimed)
{
    const Layout layout = layout_of(app);
    Vec2 place = frame->aim.cursor;
    markers_find(frame, &layout, camera_to_screen(frame->camera, place), &place);
    /* A stick cannot point at one's own feet, so a ping with no aim goes there. */
    const bool is_unaimed = app->input.scheme == SCHEME_GAMEPAD && !aimed;
    session_ping(app_session(app), is_unaimed ? pawn_position(&frame->view->own.pawn) : place);
}

static void take_action(App *app, Play *play, Action action)
{
    Session *session = app_session(app);
    if (action == ACTION_CHAT || action == ACTION_TEAM_CHAT) {
        chat_screen_open(app, action == ACTION_TEAM_CHAT);
    } else if (action == ACTION_PING && app->view != NULL &&
               !(app->input.by_touch && view_is_in_volleys(app->view)) &&
               play->presenter.frame.aim.active) {
        ping(app, &play->presenter.frame, play->controller.builder.stick_is_tilted);
    } else if (action == ACTION_SWITCH_TEAM) {
        session_switch_team(session);
    } else if (action >= ACTION_VOTE_1 && action <= ACTION_VOTE_3) {
        choose(app, action - ACTION_VOTE_1);
    } else {
        presenter_handle_action(&play->presenter, action);
    }
}

static void open_menu(App *app, const Play *play)
{
    app_hide_toast(app); /* It would cover the menu's title. */
    pause_screen_open(app, play->presenter.frame.view);
}

/* True if a click or a tap there was on one of the HUD's own buttons. */
static bool press_hud(App *app, Play *play, Vec2 pointer)
{
    const HudFrame *frame = &play->presenter.frame;
    const Layout layout = layout_of(app);
    const int choice = choice_at(app, &layout, pointer);
    Vec2 marked;
    if (choice >= 0) {
        choose(app, choice);
    } else if (rect_contains(layout.menu_button, pointer)) {
        open_menu(app, play);
    } else if (rect_contains(layout.chat_button, pointer)) {
        chat_screen_open(app, false);
    } else if (play->scores_are_open || rect_contains(layout.scores_button, pointer)) {
        play->scores_are_open = !play->scores_are_open;
    } else if (layout.by_touch && frame->view != NULL && hint_offers_team_switch(frame->view) &&
               rect_contains(layout.hint, pointer)) {
        session_switch_team(app_session(app));
    } else if (layout.by_touch && is_in(app, PHASE_PLAY) &&
               markers_find(frame, &layout, pointer, &marked)) {
        session_ping(app_session(app), marked);
    } else {
        return false;
    }
    return true;
}

static bool handle_event_play(App *app, void *state, const ScreenEvent *event)
{
    Play *play = state;
    const bool presses = screen_event_is_click(event) || platform_event_is_touch(event->platform);
    if (screen_event_closes_window(event)) {
        leave_screen_open(app, true);
    } else if (menu_keys_open_menu(event->platform)) {
        open_menu(app, play);
    } else if (presses && press_hud(app, play, event->pointer)) {
        return true;
    } else if (event->platform->kind == PLATFORM_FOCUS_LOST) {
        play->touch = (TouchControls){0};
    } else if (event->platform->kind == PLATFORM_TOUCH) {
        const Layout layout = layout_of(app);
        const TouchScene scene = {&layout, canvas_size(app->canvas),
                                  session_status(app_session(app))->seat == SEAT_NONE};
        take_action(app, play,
                    touch_controls_handle_event(&play->touch, &app->input, scene, event->platform,
                                                event->pointer));
    } else {
        take_action(app, play, event->action);
    }
    return true;
}

static void release_play(App *app, void *state)
{
    (void)app;
    Play *play = state;
    controller_release(&play->controller);
    presenter_release(&play->presenter);
}

static const ScreenKind play_screen = {
    .name = "play",
    .state_size = sizeof(Play),
    .is_scene = true,
    .handle_event = handle_event_play,
    .update = update_play,
    .draw = draw_play,
    .release = release_play,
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
    Play *play = app_open(app, &play_screen);
    play->presenter = presenter_make(&app->config.settings, app->canvas);
    play->controller = controller_make(app->config.launch.autopilot, app->now_ns);
    app->config.settings.has_played |= !connection_plan(app->connection)->from_command_line;
    if (app->config.settings.colour > 0) {
        session_set_colour(app_session(app), app->config.settings.colour - 1);
    }
    tell(play, session_status(app_session(app))->motd);
    if (app_hosting(app) != NULL && app_invitation(app) != NULL) {
        char line[CHAT_TEXT_BYTES];
        snprintf(line, sizeof line, "Friends join at %s", app_invitation(app)->link);
        tell(play, line);
    }
}
