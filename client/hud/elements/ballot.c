/* The vote for the next map and mode. */
#include <ctype.h>
#include <string.h>

#include "client/hud/hud_context.h"
#include "client/hud/widgets.h"
#include "shared/base/text.h"
#include "shared/game/map/catalogue.h"

static void draw_titles(const HudContext *sheet, int index, Rect card)
{
    const BallotChoice *choice = &sheet->frame->ballot->choices[index];
    const char *mode = widget_mode_title(choice->mode);
    bool again = index == BALLOT_PLAY_AGAIN && choice->mode == sheet->view->round.mode &&
                 strcmp(choice->map, sheet->view->map->name) == 0;
    bool fresh = strcmp(choice->map, CATALOGUE_RANDOM_MAP) == 0;
    char map[MAP_NAME_BYTES];
    text_copy(map, sizeof map, fresh ? "a new map" : choice->map);
    map[0] = (char)toupper((unsigned char)map[0]);
    label_draw(sheet->canvas, vec2(card.x + 16, card.y + 22),
               widget_heading(PALETTE_GOLD, ALIGN_LEFT), mode);
    label_draw(sheet->canvas, vec2(card.x + 16, card.y + 46),
               (LabelStyle){19, PALETTE_TEXT, .bold = true, .max_width = card.width - 32},
               again ? "Play again" : map);
}

static void draw_choice(const HudContext *sheet, int index, int all_votes)
{
    Canvas *canvas = sheet->canvas;
    const BallotChoice *choice = &sheet->frame->ballot->choices[index];
    Aim aim = sheet->frame->aim;
    Rect card = sheet->layout.ballot[index];
    bool chosen = sheet->frame->own_vote == index;
    bool pointed_at =
        aim.active && rect_contains(card, camera_to_screen(sheet->frame->camera, aim.cursor));
    Color color = chosen ? PALETTE_GOOD : PALETTE_ACCENT;
    float left = card.x + 16;
    panel_draw(canvas, card);
    if (chosen || pointed_at) {
        paint_box(canvas, card, 10, color_fade(color, 0.1F));
        paint_box_outline(canvas, card, 10, 2, color);
    }
    draw_titles(sheet, index, card);
    panel_draw_bar(canvas, (Rect){left, card.y + 66, card.width - 32, 4},
                   (float)choice->votes / (float)max_int(all_votes, 1), color);
    widget_key(canvas, vec2(left, card.y + 90), sheet->frame->buttons->votes[index]);
    label_print(canvas, vec2(card.x + card.width - 16, card.y + 90),
                (LabelStyle){13, chosen ? color : PALETTE_TEXT_DIM, .align = ALIGN_RIGHT}, "%d %s",
                choice->votes, choice->votes == 1 ? "vote" : "votes");
    if (chosen) {
        icon_draw(canvas, icon_check, vec2(card.x + card.width - 22, card.y + 22), 8, color);
    }
}

void ballot_draw(const HudContext *sheet)
{
    const Ballot *ballot = sheet->frame->ballot;
    bool open = ballot != NULL && ballot->open;
    label_print(sheet->canvas, rect_centre(sheet->layout.ballot_title),
                (LabelStyle){15, PALETTE_TEXT, ALIGN_CENTRE, .bold = true}, "%s %d",
                open ? "Vote for the next round, which starts in" : "The next round starts in",
                max_int(widget_seconds_left(sheet->view), 0));
    if (!open) {
        return;
    }
    int all_votes = 0;
    for (int i = 0; i < BALLOT_CHOICES; i++) {
        all_votes += clamp_int(ballot->choices[i].votes, 0, SEATS_MAX);
    }
    for (int i = 0; i < BALLOT_CHOICES; i++) {
        draw_choice(sheet, i, all_votes);
    }
    if (all_votes == 0) {
        Rect card = sheet->layout.ballot[BALLOT_CHOICES / 2];
        label_draw(sheet->canvas, vec2(rect_centre(card).x, card.y + card.height + 20),
                   (LabelStyle){13, PALETTE_TEXT_DIM, .align = ALIGN_CENTRE},
                   "If nobody votes, the host's choice of map and mode goes on");
    }
}
