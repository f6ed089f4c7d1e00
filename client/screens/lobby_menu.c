/* Stepping through the maps loads only the one that the host rests on. */
#include "client/screens/lobby_menu.h"

#include <string.h>

#include "client/hud/chart.h"
#include "client/render/icon.h"
#include "client/render/palette.h"
#include "client/render/panel.h"
#include "client/screens/match_choice.h"
#include "shared/bot/bot.h"
#include "shared/game/map/catalogue.h"

#define SETTLE_S 0.35F

typedef struct {
    MatchChoice match;
    float unsent_s; /* Until the choice of map and mode is sent. */
    int players;
    int skill;
    /* As last seen, since there is no view while a map loads. */
    int colour;
    Team team;
    bool has_teams;
    float difficulty;
    float length_s;
} Lobby;

static void paint_preview(Canvas *canvas, Rect area, const void *subject)
{
    const View *view = ((const App *)subject)->view;
    if (view == NULL) {
        return;
    }
    const Chart chart = chart_make(view->map, area, pawn_position(&view->own.pawn), 128);
    chart_draw(canvas, &chart);
    for (int i = 0; i < view->map->object_count; i++) {
        const MapObject *object = &view->map->objects[i];
        if (object->role == MAP_EXIT && (mode_info(view->round.mode)->uses & FEATURE_EXIT)) {
            icon_draw(canvas, icon_exit, chart_point(&chart, object->position), 6, PALETTE_GOOD);
        } else if (map_object_creatures(object) > 0) {
            paint_disc(canvas, chart_point(&chart, object->position), 1.8F, PALETTE_DANGER);
        }
    }
}

static void describe_own_choices(App *app, const Lobby *lobby, Form *form)
{
    if (lobby->has_teams) {
        if (form_stepper(form, "Team", lobby->team == TEAM_BLUE ? "Blue" : "Orange") != 0) {
            session_switch_team(app_session(app));
        }
        return;
    }
    int colour = lobby->colour;
    const int step = form_stepper(form, "Colour", palette_player_name(colour));
    if (step != 0) {
        colour = (colour + step + PLAYER_COLOURS) % PLAYER_COLOURS;
        app->config.settings.colour = colour + 1;
        session_set_colour(app_session(app), colour);
    }
}

static void describe_difficulty(App *app, const Lobby *lobby, Form *form)
{
    static const char *const names[] = {"Easy", "Normal", "Hard"};
    static const double factors[] = {0.65, 1, 1.4};
    int level = (lobby->difficulty >= 1) + (lobby->difficulty > 1);
    if (form_choice(form, "Difficulty", &level, names, COUNT_OF(names))) {
        app_command(app, "tune world.difficulty=%g", factors[level]);
    }
    form_help(form,
              "How fast creatures notice you and how hard they hit. Easy heists are shorter.");

    char value[32];
    (void)snprintf(value, sizeof value, "%.3g minutes", (double)lobby->length_s / 60);
    const int step = form_stepper(form, "Round length", value);
    if (step != 0) {
        app_command(app, "tune round.length=%d",
                    60 * clamp_int((int)roundf(lobby->length_s / 60) + step, 1, 30));
    }
}

static void describe_hosts_choices(App *app, Lobby *lobby, Form *form)
{
    const ModeId mode = lobby->match.mode;
    const int map = lobby->match.map;
    match_choice_describe(form, &lobby->match);
    lobby->unsent_s =
        mode != lobby->match.mode || map != lobby->match.map ? SETTLE_S : lobby->unsent_s;
    describe_difficulty(app, lobby, form);
    if (match_choice_describe_bots(form, &lobby->players)) {
        app_command(app, "bots %d", lobby->players);
    }
    const char *const skills[SKILL_COUNT] = {"Easy", "Normal", "Hard"};
    if (form_choice(form, "Bots' skill", &lobby->skill, skills, SKILL_COUNT)) {
        app_command(app, "set skill %s", skills[lobby->skill]);
    }
    if (form_button(form, "Start without waiting") && lobby->unsent_s <= 0) {
        app_command(app, "start");
    }
}

static void describe_vote(Session *session, Form *form)
{
    const Ballot *ballot = session_ballot(session);
    form_note(form, TONE_QUIET, "With no host here, a majority chooses the round.");
    for (int i = 0; i < BALLOT_CHOICES; i++) {
        const BallotChoice *choice = &ballot->choices[i];
        char label[2 * MAP_NAME_BYTES];
        (void)snprintf(label, sizeof label, "%s on %s (%d%s)", mode_name(choice->mode),
                       strcmp(choice->map, CATALOGUE_RANDOM_MAP) == 0 ? "a new map" : choice->map,
                       choice->votes, session_own_vote(session) == i ? ", with you" : "");
        if (form_button(form, sentence_from(label).text)) {
            session_vote(session, i);
        }
    }
}

static void describe_lobby(App *app, void *state, Form *form)
{
    form_title(form, FORM_PANEL, "Before the round");
    if (canvas_size_is_compact(canvas_size(app->canvas))) {
        form_picture(form, 110, paint_preview, app);
    }
    describe_own_choices(app, state, form);
    if (app_is_admin(app)) {
        describe_hosts_choices(app, state, form);
    } else if (session_ballot(app_session(app))->open) {
        describe_vote(app_session(app), form);
    }
    if (form_toned_button(form, TONE_STRONG, "I am ready")) {
        session_set_ready(app_session(app), true);
        app_close(app);
    }
}

static void draw_preview(App *app, void *state)
{
    (void)state;
    const Form *form = &app->screens.top->form;
    const Rect card = {form->panel.x + form->panel.width + 16, form->panel.y, 300, 300};
    if (!form->compact) {
        panel_draw(app->canvas, card);
        paint_preview(app->canvas, rect_inset(card, 12), app);
    }
}

static void send_choice(App *app, Lobby *lobby)
{
    lobby->unsent_s = 0;
    match_choice_send(app, &lobby->match);
}

static void update_lobby(App *app, void *state, float elapsed_s)
{
    Lobby *lobby = state;
    const View *view = app->view;
    const PlayerInfo *own = view != NULL ? view_player_info(view, view->seat) : NULL;
    if (own != NULL) {
        lobby->colour = player_colour(own, view->seat);
        lobby->team = own->team;
        lobby->has_teams = mode_info(view->round.mode)->sides == SIDES_TWO_TEAMS;
        lobby->difficulty = view->tuning->world_difficulty;
        lobby->length_s = view->tuning->round_length;
    }
    if (view != NULL && view->round.phase != PHASE_LOBBY) {
        lobby->unsent_s = 0;
        app_close(app);
    } else if (lobby->unsent_s > elapsed_s) {
        lobby->unsent_s -= elapsed_s;
    } else if (lobby->unsent_s > 0) {
        send_choice(app, lobby);
    }
}

static void release_lobby(App *app, void *state)
{
    Lobby *lobby = state;
    if (lobby->unsent_s > 0 && app_is_admin(app)) {
        send_choice(app, lobby);
    }
    app_save_settings(app);
}

static const ScreenKind lobby_screen = {"lobby",
                                        sizeof(Lobby),
                                        .describe = describe_lobby,
                                        .update = update_lobby,
                                        .draw_over = draw_preview,
                                        .release = release_lobby};

void lobby_screen_open(App *app)
{
    const View *view = app->view;
    Lobby *lobby = app_open(app, &lobby_screen);
    bool has_bots = false;
    for (int seat = 0; seat < view->seat_count; seat++) {
        lobby->players += view->player_infos[seat].taken;
        has_bots |= view->player_infos[seat].taken && view->player_infos[seat].bot;
    }
    lobby->players = has_bots ? lobby->players : 0;
    SkillId skill = SKILL_NORMAL;
    skill_by_name(app->config.settings.host_skill, &skill);
    lobby->skill = (int)skill;
    if (app_is_admin(app)) {
        match_choice_init_playing(&lobby->match, view->round.mode, view->map->name);
    }
    update_lobby(app, lobby, 0);
}
