#include "client/hud/scores.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "client/hud/lobby_panel.h"
#include "client/hud/ranking.h"
#include "client/hud/story_panel.h"
#include "client/hud/widgets.h"
#include "shared/base/text.h"
#include "shared/game/map/catalogue.h"

/* The table of players that the scoreboard and the results share. */

enum { COLUMNS = 6, SCORE_COLUMN = 3 };

#define HEADER_HEIGHT 40.0F
#define FOOTER_HEIGHT 14.0F
#define ROW_HEIGHT 28.0F
#define COLUMN_WIDTH 70.0F
#define NAME_WIDTH_LEAST 180.0F

/* A narrow table keeps the columns that matter most. */
static bool is_shown(Rect area, int column)
{
    static const int importance[COLUMNS] = {1, 3, 4, 0, 2, 5};
    return importance[column] < max_int((int)((area.width - NAME_WIDTH_LEAST) / COLUMN_WIDTH), 1);
}

static float column_x(Rect area, int column)
{
    float x = area.x + area.width - 4 + COLUMN_WIDTH / 2;
    for (int i = column; i < COLUMNS; i++) {
        x -= is_shown(area, i) ? COLUMN_WIDTH : 0;
    }
    return x;
}

static void draw_header(const HudContext *hud, Rect area)
{
    static const char *const titles[2][COLUMNS] = {
        {"KILLS", "DEATHS", "STABS", "SCORE", "EVENING", "WINS"},
        {"LOOT", "REVIVES", "SEEN", "SCORE", "EVENING", "WINS"},
    };
    float y = area.y + HEADER_HEIGHT / 2 + 2;
    label_draw(hud->canvas, vec2(area.x + 60, y), widget_heading(PALETTE_TEXT_DIM, ALIGN_LEFT),
               "PLAYER");
    for (int column = 0; column < COLUMNS; column++) {
        if (!is_shown(area, column)) {
            continue;
        }
        label_draw(
            hud->canvas, vec2(column_x(area, column), y),
            widget_heading(column == SCORE_COLUMN ? PALETTE_GOLD : PALETTE_TEXT_DIM, ALIGN_CENTRE),
            titles[mode_info(hud->view->round.mode)->scoring == SCORING_DELIVERIES][column]);
    }
}

static void draw_row(const HudContext *hud, Rect area, float y, Rank rank)
{
    Canvas *canvas = hud->canvas;
    const PlayerInfo *player = &hud->view->player_infos[rank.seat];
    bool heist = mode_info(hud->view->round.mode)->scoring == SCORING_DELIVERIES;
    int numbers[COLUMNS] = {heist ? player->deliveries : player->kills,
                            heist ? player->revives : player->deaths,
                            heist ? player->spotted : player->backstabs,
                            player->score,
                            player->total_score,
                            player->wins};
    if (rank.seat == hud->view->seat) {
        paint_box(canvas,
                  (Rect){area.x + 8, y - ROW_HEIGHT / 2 + 1, area.width - 16, ROW_HEIGHT - 2}, 6,
                  color_fade(PALETTE_PANEL_EDGE, 0.6F));
    }
    label_print(canvas, vec2(area.x + 25, y),
                (LabelStyle){13, PALETTE_TEXT_DIM, .align = ALIGN_CENTRE}, "%d", rank.place);
    icon_draw_emblem(canvas, hud->view, rank.seat, vec2(area.x + 47, y), 5);

    const char *note = player->away ? "away" : player->bot ? "bot" : player->ready ? "ready" : "";
    float room =
        column_x(area, 0) - COLUMN_WIDTH / 2 + 4 - area.x - (note[0] != '\0' ? 88.0F : 54.0F);
    LabelStyle name = {15, player->away ? PALETTE_TEXT_DIM : PALETTE_TEXT, .bold = true,
                       .max_width = room};
    float width = label_draw(canvas, vec2(area.x + 60, y), name, player->name);
    label_draw(canvas, vec2(area.x + 66 + width, y + 1),
               (LabelStyle){11, .color = PALETTE_TEXT_DIM}, note);
    for (int column = 0; column < COLUMNS; column++) {
        if (!is_shown(area, column)) {
            continue;
        }
        bool score = column == SCORE_COLUMN;
        label_print(canvas, vec2(column_x(area, column), y),
                    (LabelStyle){15,
                                 score                  ? PALETTE_GOLD
                                 : numbers[column] != 0 ? PALETTE_TEXT
                                                        : PALETTE_TEXT_DIM,
                                 ALIGN_CENTRE, .bold = score},
                    "%d", numbers[column]);
    }
}

void standings_draw(const HudContext *hud, Rect area, bool fills_area)
{
    int rows = (int)((area.height - HEADER_HEIGHT - FOOTER_HEIGHT) / ROW_HEIGHT);
    Ranking ranking = ranking_make(hud->view, rows);
    if (ranking.left_out > 0) {
        ranking = ranking_make(hud->view, rows - 1);
    }
    if (!fills_area) {
        area.height = HEADER_HEIGHT + FOOTER_HEIGHT +
                      ROW_HEIGHT * (float)(ranking.count + (ranking.left_out > 0));
    }
    panel_draw(hud->canvas, area);
    draw_header(hud, area);
    float y = area.y + HEADER_HEIGHT + ROW_HEIGHT / 2;
    for (int row = 0; row < ranking.count; row++) {
        draw_row(hud, area, y, ranking.rows[row]);
        y += ROW_HEIGHT;
    }
    if (ranking.left_out > 0) {
        label_print(hud->canvas, vec2(area.x + 60, y), (LabelStyle){13, .color = PALETTE_TEXT_DIM},
                    "and %d more", ranking.left_out);
    }
}

/* The standings, while their button is held. */

#define TITLE_HEIGHT 44.0F

void scoreboard_draw(const HudContext *hud)
{
    Canvas *canvas = hud->canvas;
    const View *view = hud->view;
    Rect area = hud->layout.scoreboard;
    Rect title = {area.x, area.y, area.width, TITLE_HEIGHT};
    float y = rect_centre(title).y;
    panel_draw(canvas, title);
    float width = label_draw(canvas, vec2(area.x + 18, y),
                             (LabelStyle){17, PALETTE_GOLD, .bold = true, .tracking = 2},
                             widget_capitals(mode_name(view->round.mode)).text);
    label_draw(canvas, vec2(area.x + width + 32, y),
               (LabelStyle){15, PALETTE_TEXT, .max_width = minf(280, area.width - width - 44)},
               view->map->name);
    if (!mode_info(view->round.mode)->endless && area.width > 600) {
        label_print(canvas, vec2(area.x + area.width - 18, y),
                    (LabelStyle){13, PALETTE_TEXT_DIM, .align = ALIGN_RIGHT}, "Round %d, goal %d",
                    view->round.number, view->round.goal);
    }
    area.y += TITLE_HEIGHT + 6;
    area.height -= TITLE_HEIGHT + 6;
    standings_draw(hud, area, false);
}

/* How the round ended, the standings and the awards. */

#define FADE_IN_S 0.5F
#define AWARD_HEIGHT 79.0F
#define AWARD_GAP 8.0F
#define AWARD_DELAY_S 0.3F
#define STORY_FROM_S 6.0F /* Where the story has no room beside the table. */
#define STORY_TO_S 11.0F

typedef struct {
    char headline[NAME_BYTES + 16];
    char detail[64];
    Color color;
} Verdict;

static Verdict verdict_of_hunt(const Round *round)
{
    const int delivered = round->team_scores[TEAM_BLUE];
    Verdict verdict = round->outcome == OUTCOME_WON
                          ? (Verdict){"The thieves got away", "", PALETTE_GOOD}
                          : (Verdict){"The wardens held", "", PALETTE_ORANGE};
    if (round_is_first_half(round)) {
        snprintf(verdict.detail, sizeof verdict.detail, "%d of %d taken. Now the sides swap",
                 delivered, round->goal);
    } else {
        snprintf(verdict.detail, sizeof verdict.detail, "%d to the first half's %d: %s", delivered,
                 round->to_beat,
                 delivered > round->to_beat   ? "these thieves win"
                 : delivered < round->to_beat ? "the first thieves win"
                                              : "a draw");
    }
    return verdict;
}

/* In the place of the verdict's detail. */
static void draw_stars(const HudContext *hud, Vec2 centre)
{
    const int par_s = hud->view->map->settings.par_s;
    char time[24];
    snprintf(time, sizeof time, "Under %d:%02d", par_s / 60, par_s % 60);
    const char *const names[STAR_COUNT] = {"All the loot", "Never seen", time};
    const float pitch = hud->layout.compact ? 108 : 150;
    for (int star = 0; star < STAR_COUNT; star++) {
        const bool won = hud->view->round.stars >> star & 1;
        const Vec2 at = vec2(centre.x + pitch * ((float)star - 1.35F), centre.y);
        const Color color = won ? PALETTE_GOLD : color_fade(PALETTE_TEXT_DIM, 0.6F);
        icon_draw(hud->canvas, icon_star, at, won ? 10 : 4, color);
        label_draw(hud->canvas, vec2(at.x + 14, at.y),
                   (LabelStyle){hud->layout.compact ? 12 : 16, color, .bold = won}, names[star]);
    }
}

static Verdict verdict_of(const View *view)
{
    const Round *round = &view->round;
    const PlayerInfo *winner = view_player_info(view, round->winning_seat);
    const int *scores = round->team_scores;
    Verdict verdict = {"A draw", "", PALETTE_TEXT};
    if (mode_info(round->mode)->sides == SIDES_THIEVES_AND_WARDENS) {
        verdict = verdict_of_hunt(round);
    } else if (mode_info(round->mode)->scoring == SCORING_DELIVERIES) {
        verdict = round->outcome == OUTCOME_WON ? (Verdict){"Clean getaway", "", PALETTE_GOOD}
                                                : (Verdict){"Out of time", "", PALETTE_DANGER};
        snprintf(verdict.detail, sizeof verdict.detail, "%d of %d treasures delivered",
                 scores[TEAM_BLUE], round->goal);
    } else if (mode_info(round->mode)->sides == SIDES_TWO_TEAMS) {
        if (round->outcome == OUTCOME_WON) {
            verdict = round->winning_team == TEAM_BLUE
                          ? (Verdict){"Blue wins", "", PALETTE_BLUE}
                          : (Verdict){"Orange wins", "", PALETTE_ORANGE};
        }
        snprintf(verdict.detail, sizeof verdict.detail, "Blue %d, Orange %d", scores[TEAM_BLUE],
                 scores[TEAM_ORANGE]);
    } else if (round->outcome == OUTCOME_WON && winner != NULL) {
        bool own = round->winning_seat == view->seat;
        snprintf(verdict.headline, sizeof verdict.headline, "%s %s", own ? "You" : winner->name,
                 own ? "win" : "wins");
        snprintf(verdict.detail, sizeof verdict.detail, "with a score of %d", winner->score);
        verdict.color = palette_seat(view, round->winning_seat);
    }
    return verdict;
}

static void draw_award(const HudContext *hud, Rect card, const Award *award)
{
    Canvas *canvas = hud->canvas;
    const float size = hud->layout.compact ? 0.72F : 1;
    Vec2 medal = vec2(card.x + 38 * size * size, rect_centre(card).y);
    Vec2 pen = vec2(medal.x + 34 * size * size, medal.y);
    const float room = card.x + card.width - pen.x - 8;
    const float pitch = 20 * size;
    panel_draw(canvas, card);
    if (!hud->layout.compact) {
        paint_disc(canvas, medal, 22, PALETTE_PANEL_RAISED);
        paint_ring(canvas, medal, 22, 1.5F, color_fade(PALETTE_GOLD, 0.7F));
    }
    icon_draw(canvas, award->icon, medal, 11, PALETTE_GOLD);
    label_draw(canvas, vec2(pen.x, pen.y - pitch),
               (LabelStyle){12, PALETTE_GOLD, .bold = true, .max_width = room}, award->title);
    label_draw(canvas, pen,
               (LabelStyle){maxf(17 * size, 13), PALETTE_TEXT, .bold = true, .max_width = room},
               hud->view->player_infos[award->seat].name);
    label_print(canvas, vec2(pen.x, pen.y + pitch),
                (LabelStyle){11, PALETTE_TEXT_DIM, .max_width = room}, "%d %s", award->amount,
                award->unit);
}

static void draw_awards(const HudContext *hud, const Award *awards, int count)
{
    const Rect area = hud->layout.awards;
    const int columns = area.width > 280 ? 2 : 1;
    const float gap = hud->layout.compact ? 6 : AWARD_GAP;
    const Vec2 pitch = {(area.width + gap) / (float)columns,
                        (hud->layout.compact ? 50 : AWARD_HEIGHT) + gap};
    for (int i = 0; i < count; i++) {
        const int row = i / columns;
        const Rect card = {area.x + pitch.x * (float)(i % columns), area.y + pitch.y * (float)row,
                           pitch.x - gap, pitch.y - gap};
        if (card.y + card.height <= area.y + area.height + 1) {
            canvas_set_opacity(hud->canvas,
                               (hud->log->phase_s - AWARD_DELAY_S * (float)(i + 1)) / FADE_IN_S);
            draw_award(hud, card, &awards[i]);
        }
    }
}

void results_draw(const HudContext *hud)
{
    Canvas *canvas = hud->canvas;
    const Layout *layout = &hud->layout;
    float shown_s = hud->log->phase_s;
    Verdict verdict = verdict_of(hud->view);
    Vec2 centre = rect_centre(layout->results_title);
    canvas_set_opacity(canvas, shown_s / FADE_IN_S);
    paint_rect(canvas, (Rect){0, 0, hud->screen.x, hud->screen.y},
               color_fade(PALETTE_NIGHT, 0.78F));
    label_draw(canvas, vec2(centre.x, centre.y - 12),
               (LabelStyle){layout->compact ? 26 : 44, verdict.color, ALIGN_CENTRE, .bold = true,
                            .max_width = layout->results_title.width},
               verdict.headline);
    label_draw(canvas, vec2(centre.x, centre.y + (layout->compact ? 16.0F : 30.0F)),
               (LabelStyle){layout->compact ? 14 : 16, PALETTE_TEXT_DIM, .align = ALIGN_CENTRE},
               hud->view->round.stars != 0 ? "" : verdict.detail);
    if (hud->view->round.stars != 0) {
        draw_stars(hud, vec2(centre.x, centre.y + (layout->compact ? 16.0F : 30.0F)));
    }

    Award awards[AWARDS_MAX];
    int count = ranking_awards(hud->view, awards);
    const bool tells_story =
        (shown_s > STORY_FROM_S && shown_s < STORY_TO_S) != hud->frame->show_scoreboard;
    if (!layout->compact || tells_story) {
        story_draw(hud, layout->route_map, layout->timeline);
    }
    if (!layout->compact || !tells_story) {
        standings_draw(hud, layout->results_table, true);
        draw_awards(hud, awards, count);
    }
    canvas_set_opacity(canvas, 1);
}

/* The vote for the next map and mode. */

static void draw_titles(const HudContext *hud, int index, Rect card)
{
    const BallotChoice *choice = &hud->frame->ballot->choices[index];

    bool again = index == BALLOT_PLAY_AGAIN && choice->mode == hud->view->round.mode &&
                 strcmp(choice->map, hud->view->map->name) == 0;
    bool fresh = strcmp(choice->map, CATALOGUE_RANDOM_MAP) == 0;
    char map[MAP_NAME_BYTES];
    text_copy(map, sizeof map, fresh ? "a new map" : choice->map);
    map[0] = (char)toupper((unsigned char)map[0]);
    const bool compact = hud->layout.compact;
    const float margin = compact ? 9 : 16;
    label_draw(hud->canvas, vec2(card.x + margin, card.y + 0.2F * card.height),
               widget_heading(PALETTE_GOLD, ALIGN_LEFT),
               widget_capitals(mode_name(choice->mode)).text);
    label_draw(hud->canvas, vec2(card.x + margin, card.y + 0.43F * card.height),
               (LabelStyle){compact ? 15 : 19, PALETTE_TEXT, .bold = true,
                            .max_width = card.width - 2 * margin},
               again ? "Play again" : map);
}

static void draw_choice(const HudContext *hud, int index, int all_votes)
{
    Canvas *canvas = hud->canvas;
    const BallotChoice *choice = &hud->frame->ballot->choices[index];
    Aim aim = hud->frame->aim;
    Rect card = hud->layout.ballot[index];
    bool chosen = hud->frame->own_vote == index;
    bool pointed_at =
        aim.active && rect_contains(card, camera_to_screen(hud->frame->camera, aim.cursor));
    Color color = chosen ? PALETTE_GOOD : PALETTE_ACCENT;
    const float margin = hud->layout.compact ? 9 : 16;
    const float left = card.x + margin;
    const float foot = card.y + 0.82F * card.height;
    panel_draw(canvas, card);
    if (chosen || pointed_at) {
        paint_box(canvas, card, 10, color_fade(color, 0.1F));
        paint_box_outline(canvas, card, 10, 2, color);
    }
    draw_titles(hud, index, card);
    panel_draw_bar(canvas, (Rect){left, card.y + 0.6F * card.height, card.width - 2 * margin, 4},
                   (float)choice->votes / (float)max_int(all_votes, 1), color);
    widget_key(canvas, vec2(left, foot), hud->frame->buttons->votes[index]);
    label_print(canvas, vec2(card.x + card.width - margin, foot),
                (LabelStyle){13, chosen ? color : PALETTE_TEXT_DIM, .align = ALIGN_RIGHT}, "%d %s",
                choice->votes, choice->votes == 1 ? "vote" : "votes");
    if (chosen) {
        icon_draw(canvas, icon_check,
                  vec2(card.x + card.width - margin - 6, card.y + 0.2F * card.height), 7, color);
    }
}

void ballot_draw(const HudContext *hud)
{
    const Ballot *ballot = hud->frame->ballot;
    bool open = ballot != NULL && ballot->open;
    label_print(hud->canvas, rect_centre(hud->layout.ballot_title),
                (LabelStyle){15, PALETTE_TEXT, ALIGN_CENTRE, .bold = true},
                open && !hud->layout.compact
                    ? "Choose the next round. It starts in %d, or once everyone has chosen"
                    : "The next round starts in %d",
                max_int(widget_seconds_left(hud->view), 0));
    if (!open) {
        if (hud->view->seat != SEAT_NONE) {
            ready_button_draw(hud, hud->layout.ballot[BALLOT_CHOICES / 2], "Go on");
        }
        return;
    }
    int all_votes = 0;
    for (int i = 0; i < BALLOT_CHOICES; i++) {
        all_votes += clamp_int(ballot->choices[i].votes, 0, SEATS_MAX);
    }
    for (int i = 0; i < BALLOT_CHOICES; i++) {
        draw_choice(hud, i, all_votes);
    }
    if (all_votes == 0 && !hud->layout.compact) {
        Rect card = hud->layout.ballot[BALLOT_CHOICES / 2];
        label_draw(hud->canvas, vec2(rect_centre(card).x, card.y + card.height + 20),
                   (LabelStyle){13, PALETTE_TEXT_DIM, .align = ALIGN_CENTRE},
                   "If nobody votes, the host's choice of map and mode goes on");
    }
}
