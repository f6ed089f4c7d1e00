#include "client/hud/lobby_panel.h"

#include <stdio.h>

#include "client/hud/widgets.h"

#define ROW_HEIGHT 24.0F

static void draw_button(const HudContext *hud, Rect area, const char *key, const char *label,
                        Color color)
{
    const float middle = rect_centre(area).y;
    panel_draw(hud->canvas, area);
    paint_box(hud->canvas, area, 10, color_fade(color, 0.16F));
    paint_box_outline(hud->canvas, area, 10, 2, color);
    const float indent = widget_key(hud->canvas, vec2(area.x + 14, middle), key);
    label_draw(hud->canvas, vec2(rect_centre(area).x + indent / 2, middle),
               (LabelStyle){hud->layout.compact ? 16 : 19, color, ALIGN_CENTRE, .bold = true},
               label);
}

void ready_button_draw(const HudContext *hud, Rect area, const char *label)
{
    const PlayerInfo *own = view_player_info(hud->view, hud->view->seat);
    const bool ready = own != NULL && own->ready;
    draw_button(hud, area, hud->frame->buttons->votes[0], ready ? "Waiting\u2026" : label,
                ready ? PALETTE_GOOD : PALETTE_GOLD);
}

static void draw_roster(const HudContext *hud, Rect area)
{
    const View *view = hud->view;
    int count = 0;
    for (int seat = 0; seat < view->seat_count; seat++) {
        count += view->player_infos[seat].taken;
    }
    count = min_int(count, (int)((area.height - 12) / ROW_HEIGHT));
    area.height = (float)count * ROW_HEIGHT + 12;
    panel_draw(hud->canvas, area);
    /* People first, since only they are waited for. */
    for (int i = 0, row = 0; i < 2 * view->seat_count && row < count; i++) {
        const int seat = i % view->seat_count;
        const PlayerInfo *player = &view->player_infos[seat];
        if (!player->taken || player->bot != (i >= view->seat_count)) {
            continue;
        }
        const float y = area.y + 6 + ROW_HEIGHT * ((float)row++ + 0.5F);
        icon_draw_emblem(hud->canvas, view, seat, vec2(area.x + 16, y), 5);
        label_draw(hud->canvas, vec2(area.x + 30, y),
                   (LabelStyle){14, player->bot ? PALETTE_TEXT_DIM : PALETTE_TEXT, .bold = true,
                                .max_width = area.width - 104},
                   player->name);
        label_draw(
            hud->canvas, vec2(area.x + area.width - 12, y),
            (LabelStyle){12, player->ready ? PALETTE_GOOD : PALETTE_TEXT_DIM, .align = ALIGN_RIGHT},
            player->bot     ? "bot"
            : player->ready ? "ready"
                            : "not ready");
    }
}

void lobby_draw(const HudContext *hud)
{
    const View *view = hud->view;
    int people = 0;
    int ready = 0;
    for (int i = 0; i < view->seat_count; i++) {
        const PlayerInfo *player = &view->player_infos[i];
        people += player->taken && !player->bot && !player->away;
        ready += player->ready && !player->away;
    }
    const Vec2 centre = rect_centre(hud->layout.clock);
    const int left_s = widget_seconds_left(view);
    panel_draw(hud->canvas, hud->layout.clock);
    label_print(hud->canvas, vec2(centre.x, centre.y - 9),
                (LabelStyle){15, PALETTE_GOLD, ALIGN_CENTRE, .bold = true,
                             .max_width = hud->layout.clock.width - 16},
                "Next: %s on %s", mode_name(view->round.mode), view->map->name);
    char countdown[32] = "";
    if (left_s >= 0) {
        (void)snprintf(countdown, sizeof countdown, ". Starts in %d", left_s);
    }
    label_print(hud->canvas, vec2(centre.x, centre.y + 10),
                (LabelStyle){13, PALETTE_TEXT, .align = ALIGN_CENTRE}, "%d of %d ready%s", ready,
                people, countdown);
    if (hud->layout.standings.width > 0) {
        draw_roster(hud, (Rect){hud->layout.feed.x + 60, hud->layout.feed.y,
                                hud->layout.feed.width - 60, hud->layout.feed.height + 60});
    }
    if (view->seat != SEAT_NONE && !hud->frame->typing) {
        ready_button_draw(hud, hud->layout.ready_button, "I am ready");
        draw_button(hud, hud->layout.options_button, hud->frame->buttons->votes[1], "Options",
                    PALETTE_ACCENT);
    }
}
