/* Who did what to whom, just now. */
#include "client/hud/hud_context.h"
#include "client/render/weapon_look.h"

#define LIFE_S 6.0F
#define ROW_HEIGHT 26.0F
#define PADDING 10.0F
#define ICON_WIDTH 30.0F
#define NAME_WIDTH_MOST 116.0F

static void draw_deed(Canvas *canvas, Vec2 at, const FeedLine *line)
{
    if (line->kind == EVENT_DEATH) {
        icon_draw(canvas, line->weapon != WEAPON_NONE ? weapon_look(line->weapon).icon : icon_skull,
                  at, 8, line->backstab ? PALETTE_GOLD : PALETTE_TEXT);
    } else if (line->kind == EVENT_REVIVE) {
        icon_draw(canvas, icon_cross, at, 8, PALETTE_GOOD);
    } else {
        icon_draw(canvas, icon_gem, at, 8, PALETTE_GOLD);
    }
}

static Mention object_of(const FeedLine *line)
{
    if (line->kind == EVENT_PICKUP) {
        return (Mention){"taken", PALETTE_TEXT_DIM};
    }
    return line->kind == EVENT_DELIVERY ? (Mention){"delivered", PALETTE_GOOD} : line->subject;
}

static void draw_line(Canvas *canvas, Vec2 top_right, const FeedLine *line)
{
    Mention object = object_of(line);
    LabelStyle actor_style = {13, line->actor.color, .bold = true, .max_width = NAME_WIDTH_MOST};
    LabelStyle object_style = {13, object.color, .bold = true, .max_width = NAME_WIDTH_MOST};
    float actor_width = label_width(canvas, actor_style, line->actor.text);
    float width =
        actor_width + ICON_WIDTH + label_width(canvas, object_style, object.text) + 2 * PADDING;
    Rect plate = {top_right.x - width, top_right.y, width, ROW_HEIGHT};
    Vec2 pen = vec2(plate.x + PADDING, rect_centre(plate).y);
    paint_box(canvas, plate, 7, color_fade(line->own ? PALETTE_PANEL_EDGE : PALETTE_PANEL, 0.85F));
    label_draw(canvas, pen, actor_style, line->actor.text);
    draw_deed(canvas, vec2(pen.x + actor_width + ICON_WIDTH / 2, pen.y), line);
    label_draw(canvas, vec2(pen.x + actor_width + ICON_WIDTH, pen.y), object_style, object.text);
}

void feed_draw(const HudContext *sheet)
{
    Rect area = sheet->layout.feed;
    const HudLog *journal = sheet->journal;
    int shown = min_int(journal->feed_count, floor_to_int((area.height + 4) / (ROW_HEIGHT + 4)));
    for (int i = 0; i < shown && journal->feed[i].age_s < LIFE_S; i++) {
        canvas_set_opacity(sheet->canvas, ease_lifetime(journal->feed[i].age_s, LIFE_S));
        draw_line(sheet->canvas, vec2(area.x + area.width, area.y + (ROW_HEIGHT + 4) * (float)i),
                  &journal->feed[i]);
    }
    canvas_set_opacity(sheet->canvas, 1);
}
