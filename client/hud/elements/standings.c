/* The table of players that the scoreboard and the results share. */
#include "client/hud/hud_context.h"
#include "client/hud/ranking.h"
#include "client/hud/widgets.h"

enum { COLUMNS = 6, SCORE_COLUMN = 3 };

#define HEADER_HEIGHT 40.0F
#define FOOTER_HEIGHT 14.0F
#define ROW_HEIGHT 28.0F
#define COLUMN_WIDTH 74.0F

static float column_x(Rect area, int column)
{
    return area.x + area.width - 4 - COLUMN_WIDTH * ((float)(COLUMNS - column) - 0.5F);
}

static void draw_header(const HudContext *sheet, Rect area)
{
    static const char *const titles[2][COLUMNS] = {
        {"KILLS", "DEATHS", "STABS", "SCORE", "EVENING", "WINS"},
        {"LOOT", "REVIVES", "SEEN", "SCORE", "EVENING", "WINS"},
    };
    float y = area.y + HEADER_HEIGHT / 2 + 2;
    label_draw(sheet->canvas, vec2(area.x + 60, y), widget_heading(PALETTE_TEXT_DIM, ALIGN_LEFT),
               "PLAYER");
    for (int column = 0; column < COLUMNS; column++) {
        label_draw(
            sheet->canvas, vec2(column_x(area, column), y),
            widget_heading(column == SCORE_COLUMN ? PALETTE_GOLD : PALETTE_TEXT_DIM, ALIGN_CENTRE),
            titles[sheet->view->round.mode == MODE_HEIST][column]);
    }
}

static void draw_row(const HudContext *sheet, Rect area, float y, Rank rank)
{
    Canvas *canvas = sheet->canvas;
    const PlayerInfo *player = &sheet->view->standings[rank.seat];
    bool heist = sheet->view->round.mode == MODE_HEIST;
    int numbers[COLUMNS] = {heist ? player->deliveries : player->kills,
                            heist ? player->revives : player->deaths,
                            heist ? player->spotted : player->backstabs,
                            player->score,
                            player->total_score,
                            player->wins};
    if (rank.seat == sheet->view->seat) {
        paint_box(canvas,
                  (Rect){area.x + 8, y - ROW_HEIGHT / 2 + 1, area.width - 16, ROW_HEIGHT - 2}, 6,
                  color_fade(PALETTE_PANEL_EDGE, 0.6F));
    }
    label_print(canvas, vec2(area.x + 25, y),
                (LabelStyle){13, PALETTE_TEXT_DIM, .align = ALIGN_CENTRE}, "%d", rank.place);
    paint_disc(canvas, vec2(area.x + 47, y), 5, palette_seat(sheet->view, rank.seat));

    const char *note = player->away ? "away" : player->bot ? "bot" : "";
    float room = area.width - COLUMN_WIDTH * COLUMNS - (note[0] != '\0' ? 88.0F : 54.0F);
    LabelStyle name = {15, player->away ? PALETTE_TEXT_DIM : PALETTE_TEXT, .bold = true,
                       .max_width = room};
    float width = label_draw(canvas, vec2(area.x + 60, y), name, player->name);
    label_draw(canvas, vec2(area.x + 66 + width, y + 1),
               (LabelStyle){11, .color = PALETTE_TEXT_DIM}, note);
    for (int column = 0; column < COLUMNS; column++) {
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

void standings_draw(const HudContext *sheet, Rect area, bool fills_area)
{
    int rows = (int)((area.height - HEADER_HEIGHT - FOOTER_HEIGHT) / ROW_HEIGHT);
    Ranking ranking = ranking_make(sheet->view, rows);
    if (ranking.left_out > 0) {
        ranking = ranking_make(sheet->view, rows - 1);
    }
    if (!fills_area) {
        area.height = HEADER_HEIGHT + FOOTER_HEIGHT +
                      ROW_HEIGHT * (float)(ranking.count + (ranking.left_out > 0));
    }
    panel_draw(sheet->canvas, area);
    draw_header(sheet, area);
    float y = area.y + HEADER_HEIGHT + ROW_HEIGHT / 2;
    for (int row = 0; row < ranking.count; row++) {
        draw_row(sheet, area, y, ranking.rows[row]);
        y += ROW_HEIGHT;
    }
    if (ranking.left_out > 0) {
        label_print(sheet->canvas, vec2(area.x + 60, y),
                    (LabelStyle){13, .color = PALETTE_TEXT_DIM}, "and %d more", ranking.left_out);
    }
}
