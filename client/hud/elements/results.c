/* How the round ended, the standings and the awards. */
#include "client/hud/hud_context.h"

#include <stdio.h>

#include "client/hud/ranking.h"
#include "client/hud/widgets.h"

#define FADE_IN_S 0.5F
#define AWARD_HEIGHT 79.0F
#define AWARD_GAP 8.0F
#define AWARD_DELAY_S 0.3F

typedef struct {
    char headline[NAME_BYTES + 16];
    char detail[64];
    Color color;
} Verdict;

static Verdict verdict_of(const View *view)
{
    const Round *round = &view->round;
    const PlayerInfo *winner = view_player_info(view, round->winning_seat);
    const int *scores = round->team_scores;
    Verdict verdict = {"A draw", "", PALETTE_TEXT};
    if (round->mode == MODE_HEIST) {
        verdict = round->outcome == OUTCOME_WON ? (Verdict){"Clean getaway", "", PALETTE_GOOD}
                                                : (Verdict){"Out of time", "", PALETTE_DANGER};
        snprintf(verdict.detail, sizeof verdict.detail, "%d of %d treasures delivered",
                 scores[TEAM_BLUE], round->goal);
    } else if (round->mode == MODE_TEAMS) {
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

static void draw_award(const HudContext *sheet, Rect card, const Award *award)
{
    Canvas *canvas = sheet->canvas;
    Vec2 medal = vec2(card.x + 38, rect_centre(card).y);
    Vec2 pen = vec2(card.x + 72, medal.y);
    panel_draw(canvas, card);
    paint_disc(canvas, medal, 22, PALETTE_PANEL_RAISED);
    paint_ring(canvas, medal, 22, 1.5F, color_fade(PALETTE_GOLD, 0.7F));
    icon_draw(canvas, award->icon, medal, 12, PALETTE_GOLD);
    label_draw(canvas, vec2(pen.x, pen.y - 20), (LabelStyle){13, PALETTE_GOLD, .bold = true},
               award->title);
    label_draw(canvas, pen,
               (LabelStyle){17, PALETTE_TEXT, .bold = true, .max_width = card.width - 84},
               sheet->view->standings[award->seat].name);
    label_print(canvas, vec2(pen.x, pen.y + 20), (LabelStyle){12, .color = PALETTE_TEXT_DIM},
                "%d %s", award->amount, award->unit);
}

void results_draw(const HudContext *sheet)
{
    Canvas *canvas = sheet->canvas;
    const Layout *layout = &sheet->layout;
    float shown_s = sheet->journal->phase_s;
    Verdict verdict = verdict_of(sheet->view);
    Vec2 centre = rect_centre(layout->results_title);
    canvas_set_opacity(canvas, shown_s / FADE_IN_S);
    paint_rect(canvas, (Rect){0, 0, sheet->screen.x, sheet->screen.y},
               color_fade(PALETTE_NIGHT, 0.78F));
    label_draw(canvas, vec2(centre.x, centre.y - 12),
               (LabelStyle){44, verdict.color, ALIGN_CENTRE, .bold = true,
                            .max_width = layout->results_title.width},
               verdict.headline);
    label_draw(canvas, vec2(centre.x, centre.y + 30),
               (LabelStyle){16, PALETTE_TEXT_DIM, .align = ALIGN_CENTRE}, verdict.detail);

    Award awards[AWARDS_MAX];
    int count = ranking_awards(sheet->view, awards);
    Rect table = layout->results_table;
    table.x = count > 0 ? table.x : (sheet->screen.x - table.width) / 2;
    standings_draw(sheet, table, true);
    for (int i = 0; i < count; i++) {
        Rect card = layout->awards;
        card.y += (AWARD_HEIGHT + AWARD_GAP) * (float)i;
        card.height = AWARD_HEIGHT;
        canvas_set_opacity(canvas, (shown_s - AWARD_DELAY_S * (float)(i + 1)) / FADE_IN_S);
        draw_award(sheet, card, &awards[i]);
    }
    canvas_set_opacity(canvas, 1);
}
