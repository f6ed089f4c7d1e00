/* The latest lines of chat, newest at the bottom. */
#include "client/hud/hud_context.h"

#include <stdio.h>

#define LIFE_S 10.0F
#define PADDING 8.0F
#define TEXT_SIZE 13.0F

/* Returns the height taken, or zero if there is no room above `bottom`. */
static float draw_line(const HudContext *sheet, const ChatLine *line, float bottom)
{
    Canvas *canvas = sheet->canvas;
    Rect area = sheet->layout.chat;
    bool from_host = line->scope == CHAT_SERVER;
    char speaker[NAME_BYTES + 16];
    snprintf(speaker, sizeof speaker, "%s%s", from_host ? "Host" : line->name,
             line->scope == CHAT_TEAM ? " (team)" : "");
    float room = area.width - 2 * PADDING;
    LabelStyle name = {TEXT_SIZE,
                       from_host ? PALETTE_WARNING : palette_seat(sheet->view, line->seat),
                       .bold = true, .max_width = room * 0.45F};
    float indent = label_width(canvas, name, speaker) + PADDING;
    LabelStyle body = {TEXT_SIZE, PALETTE_TEXT, .max_width = room - indent};
    float row = TEXT_SIZE * LABEL_LINE_HEIGHT;
    /* A long message goes under the name, where it has the whole width. */
    bool beside = label_wrapped_height(canvas, body, line->text) < 2.5F * row;
    body.max_width = beside ? body.max_width : room;
    float height = label_wrapped_height(canvas, body, line->text) + (beside ? 0 : row) + 6;
    if (bottom - height < area.y && bottom < area.y + area.height) {
        return 0;
    }
    float width =
        beside ? indent + label_width(canvas, body, line->text) + 2 * PADDING : area.width;
    Vec2 pen = vec2(area.x + PADDING, bottom - height + 3 + row / 2);
    paint_box(canvas, (Rect){area.x, bottom - height, width, height}, 7,
              color_fade(PALETTE_PANEL, 0.85F));
    label_draw(canvas, pen, name, speaker);
    label_draw_wrapped(canvas, vec2_add(pen, beside ? vec2(indent, 0) : vec2(0, row)), body,
                       line->text);
    return height + 3;
}

void chat_draw(const HudContext *sheet)
{
    float bottom = sheet->layout.chat.y + sheet->layout.chat.height;
    for (int i = 0; i < sheet->journal->chat_count; i++) {
        const HeardLine *heard = &sheet->journal->chat[i];
        if (!sheet->frame->typing && heard->age_s >= LIFE_S) {
            break;
        }
        canvas_set_opacity(sheet->canvas,
                           sheet->frame->typing ? 1 : ease_lifetime(heard->age_s, LIFE_S));
        float height = draw_line(sheet, &heard->line, bottom);
        if (height == 0) {
            break;
        }
        bottom -= height;
    }
    canvas_set_opacity(sheet->canvas, 1);
}
