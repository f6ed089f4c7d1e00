#include "client/hud/messages.h"
#include "client/render/weapon_look.h"
#include <stdio.h>

/* The latest lines of chat, newest at the bottom. */

#define CHAT_LIFE_S 10.0F
#define CHAT_PADDING 8.0F
#define TEXT_SIZE 13.0F

/* Returns the height taken, or zero if there is no room above `bottom`. */
static float draw_chat_line(const HudContext *hud, const ChatLine *line, float bottom)
{
    Canvas *canvas = hud->canvas;
    Rect area = hud->layout.chat;
    bool from_host = line->scope == CHAT_SERVER;
    char speaker[NAME_BYTES + 16];
    snprintf(speaker, sizeof speaker, "%s%s", from_host ? "Host" : line->name,
             line->scope == CHAT_TEAM ? " (team)" : "");
    float room = area.width - 2 * CHAT_PADDING;
    LabelStyle name = {TEXT_SIZE, from_host ? PALETTE_WARNING : palette_seat(hud->view, line->seat),
                       .bold = true, .max_width = room * 0.45F};
    float indent = label_width(canvas, name, speaker) + CHAT_PADDING;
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
        beside ? indent + label_width(canvas, body, line->text) + 2 * CHAT_PADDING : area.width;
    Vec2 pen = vec2(area.x + CHAT_PADDING, bottom - height + 3 + row / 2);
    paint_box(canvas, (Rect){area.x, bottom - height, width, height}, 7,
              color_fade(PALETTE_PANEL, 0.85F));
    label_draw(canvas, pen, name, speaker);
    label_draw_wrapped(canvas, vec2_add(pen, beside ? vec2(indent, 0) : vec2(0, row)), body,
                       line->text);
    return height + 3;
}

void chat_draw(const HudContext *hud)
{
    float bottom = hud->layout.chat.y + hud->layout.chat.height;
    for (int i = 0; i < hud->log->chat_count; i++) {
        const HeardLine *heard = &hud->log->chat[i];
        if (!hud->frame->typing && heard->age_s >= CHAT_LIFE_S) {
            break;
        }
        canvas_set_opacity(hud->canvas,
                           hud->frame->typing ? 1 : ease_lifetime(heard->age_s, CHAT_LIFE_S));
        float height = draw_chat_line(hud, &heard->line, bottom);
        if (height == 0) {
            break;
        }
        bottom -= height;
    }
    canvas_set_opacity(hud->canvas, 1);
}

/* Who did what to whom, just now. */

#define FEED_LIFE_S 6.0F
#define ROW_HEIGHT 26.0F
#define FEED_PADDING 10.0F
#define ICON_WIDTH 30.0F
#define NAME_WIDTH_MOST 116.0F

static void draw_deed(Canvas *canvas, Vec2 at, const FeedLine *line)
{
    if (line->kind == EVENT_DEATH) {
        icon_draw(canvas, line->weapon != WEAPON_NONE ? weapon_look(line->weapon).icon : icon_skull,
                  at, 8, line->backstab ? PALETTE_GOLD : PALETTE_TEXT);
    } else if (line->kind == EVENT_SPOTTED || line->kind == EVENT_ALARM) {
        icon_draw(canvas, line->kind == EVENT_ALARM ? icon_bell : icon_eye, at, 8, PALETTE_WARNING);
    } else if (line->kind == EVENT_REVIVE) {
        icon_draw(canvas, icon_cross, at, 8, PALETTE_GOOD);
    } else {
        icon_draw(canvas, icon_gem, at, 8, PALETTE_GOLD);
    }
}

static Mention object_of(const FeedLine *line)
{
    if (line->kind == EVENT_ALARM) {
        Mention cost = {.color = PALETTE_DANGER};
        (void)snprintf(cost.text, sizeof cost.text, "alarm, \u2212%.0f s", (double)line->amount);
        return cost;
    }
    if (line->kind == EVENT_PICKUP) {
        return (Mention){"taken", PALETTE_TEXT_DIM};
    }
    return line->kind == EVENT_DELIVERY ? (Mention){"delivered", PALETTE_GOOD} : line->subject;
}

static void draw_feed_line(Canvas *canvas, Vec2 top_right, const FeedLine *line)
{
    Mention object = object_of(line);
    LabelStyle actor_style = {13, line->actor.color, .bold = true, .max_width = NAME_WIDTH_MOST};
    LabelStyle object_style = {13, object.color, .bold = true, .max_width = NAME_WIDTH_MOST};
    float actor_width = label_width(canvas, actor_style, line->actor.text);
    float width = actor_width + ICON_WIDTH + label_width(canvas, object_style, object.text) +
                  2 * FEED_PADDING;
    Rect plate = {top_right.x - width, top_right.y, width, ROW_HEIGHT};
    Vec2 pen = vec2(plate.x + FEED_PADDING, rect_centre(plate).y);
    paint_box(canvas, plate, 7, color_fade(line->own ? PALETTE_PANEL_EDGE : PALETTE_PANEL, 0.85F));
    label_draw(canvas, pen, actor_style, line->actor.text);
    draw_deed(canvas, vec2(pen.x + actor_width + ICON_WIDTH / 2, pen.y), line);
    label_draw(canvas, vec2(pen.x + actor_width + ICON_WIDTH, pen.y), object_style, object.text);
}

void feed_draw(const HudContext *hud)
{
    Rect area = hud->layout.feed;
    const HudLog *log = hud->log;
    int shown = min_int(log->feed_count, floor_to_int((area.height + 4) / (ROW_HEIGHT + 4)));
    for (int i = 0; i < shown && log->feed[i].age_s < FEED_LIFE_S; i++) {
        canvas_set_opacity(hud->canvas, ease_lifetime(log->feed[i].age_s, FEED_LIFE_S));
        draw_feed_line(hud->canvas, vec2(area.x + area.width, area.y + (ROW_HEIGHT + 4) * (float)i),
                       &log->feed[i]);
    }
    canvas_set_opacity(hud->canvas, 1);
}
