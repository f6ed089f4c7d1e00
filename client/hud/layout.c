#include "client/hud/layout.h"

#include "client/canvas/canvas.h"
#include "shared/game/weapon.h"

#define MARGIN 16.0F
#define GAP 8.0F
#define SLOT_HEIGHT 56.0F
#define SLOT_GAP 6.0F

#define TIGHT 6.0F /* The margin and the gap of a compact layout. */
#define BUTTON 44.0F
#define THUMB_BUTTON 54.0F
#define UPRIGHT_BELOW 600.0F

enum { SLOTS_IN_ROW = 4 };

static Rect centred(Vec2 screen, float y, float width, float height)
{
    return (Rect){(screen.x - width) / 2, y, width, height};
}

static Rect at_right(Vec2 screen, float y, float width, float height)
{
    return (Rect){screen.x - MARGIN - width, y, width, height};
}

static float under(Rect rect)
{
    return rect.y + rect.height + GAP;
}

static void lay_out_results(Layout *layout, Vec2 screen)
{
    const float card_width = 196;
    float top = screen.y / 2 - 330;
    layout->results_title = centred(screen, top, 720, 92);
    layout->results_table = (Rect){screen.x / 2 - 272, top + 104, 610, 336};
    layout->route_map = (Rect){screen.x / 2 - 618, top + 104, 336, 336};
    layout->timeline = centred(screen, top + 448, 1236, 38);
    layout->awards = (Rect){screen.x / 2 + 348, top + 104, 270, 340};
    layout->ballot_title = centred(screen, top + 496, 612, 24);
    for (int i = 0; i < BALLOT_CHOICES; i++) {
        layout->ballot[i] = (Rect){layout->ballot_title.x + (card_width + 12) * (float)i,
                                   under(layout->ballot_title), card_width, 112};
    }
}

static Layout lay_out_full(Vec2 screen, float slots_height)
{
    float bottom = screen.y - MARGIN;
    Layout layout = {
        .clock = centred(screen, MARGIN, 340, 44),
        .minimap = at_right(screen, MARGIN, 164, 164),

        .lesson = {MARGIN, MARGIN, 300, 250},
        .invitation = {MARGIN, MARGIN, 216, 250},
        .banner = centred(screen, 96, 600, 110),
        .weapons = at_right(screen, bottom - slots_height, 330, slots_height),
        .chat_entry = {MARGIN, bottom - 32, 420, 32},
        .markers = rect_inset((Rect){0, 0, screen.x, screen.y}, 32),
        .scoreboard = centred(screen, 96, 670, 480),
    };
    layout.wind = at_right(screen, under(layout.minimap), 164, 32);
    layout.feed = at_right(screen, under(layout.wind), 290, 146);
    layout.net_graph = (Rect){MARGIN, under(layout.lesson), 284, 156};
    layout.health = at_right(screen, layout.weapons.y - 6 - 22, 330, 22);
    layout.side_view = at_right(screen, layout.health.y - GAP - 150, 330, 150);
    layout.feed.height = minf(layout.feed.height, layout.side_view.y - GAP - layout.feed.y);
    layout.hint = centred(screen, bottom - 38, 560, 38);
    layout.chat = (Rect){MARGIN, layout.chat_entry.y - GAP - 180, 308, 180};
    layout.standings = (Rect){MARGIN, under(layout.invitation), 260, 230};
    layout.ready_button = (Rect){screen.x / 2 - 224, layout.hint.y - GAP - 52, 240, 52};
    layout.options_button = (Rect){screen.x / 2 + 24, layout.ready_button.y, 200, 52};
    lay_out_results(&layout, screen);
    return layout;
}

static float just_under(Rect rect)
{
    return rect.y + rect.height + TIGHT;
}

static void lay_out_compact_results(Layout *layout, Vec2 screen)
{
    const bool upright = screen.x < UPRIGHT_BELOW;
    const float width = minf(screen.x - 2 * TIGHT, 900);
    const float card_width = (minf(width, 612) - 2 * TIGHT) / BALLOT_CHOICES;
    const float top = upright ? just_under(layout->menu_button) : maxf(TIGHT, screen.y / 2 - 300);
    const float cards_y = minf(screen.y - TIGHT, top + (upright ? 700 : 600)) - 72;
    layout->results_title = centred(screen, top, upright ? width : width - 7 * BUTTON, 54);
    layout->ballot_title = centred(screen, cards_y - 26, minf(width, 612), 24);
    for (int i = 0; i < BALLOT_CHOICES; i++) {
        layout->ballot[i] = (Rect){layout->ballot_title.x + (card_width + TIGHT) * (float)i,
                                   cards_y, card_width, 72};
    }
    const float y = just_under(layout->results_title);
    Rect table = centred(screen, y, width, layout->ballot_title.y - 2 - y);
    layout->timeline = (Rect){table.x, table.y + table.height - 38, table.width, 38};
    layout->route_map = (Rect){table.x, table.y, table.width, table.height - 38 - TIGHT};
    layout->awards = table;
    if (upright) {
        layout->awards.height = table.height > 260 ? 106 : 0;
        table.height -= layout->awards.height + TIGHT;
        layout->awards.y = just_under(table);
    } else {
        layout->awards.width = 190;
        table.width -= layout->awards.width + TIGHT;
        layout->awards.x += table.width + TIGHT;
    }
    layout->results_table = table;
}

/* Fingers get buttons in a row above the right thumb, with room to drag a throw every way. */
static void lay_out_compact_controls(Layout *layout, Vec2 screen, float slots_height)
{
    const bool upright = screen.x < UPRIGHT_BELOW;
    if (layout->by_touch) {
        const float width = SLOTS_IN_ROW * (THUMB_BUTTON + SLOT_GAP) - SLOT_GAP;
        layout->weapons =
            (Rect){screen.x - 2 * TIGHT - width, screen.y - (upright ? 150 : 118) - slots_height,
                   width, slots_height};
        layout->ping_button = layout_weapon_slot(layout, WEAPON_BLASTER);
    } else {
        layout->weapons =
            (Rect){screen.x - TIGHT - 308, screen.y - TIGHT - slots_height, 308, slots_height};
    }
    const float beside = layout->by_touch ? 300 : 2 * (layout->weapons.width + 2 * TIGHT);
    layout->hint =
        screen.x - beside >= 320
            ? centred(screen, screen.y - TIGHT - 44, minf(screen.x - beside, 560), 44)
            : centred(screen, layout->weapons.y - TIGHT - 44, minf(screen.x - 2 * TIGHT, 560), 44);
}

static Layout lay_out_compact(Vec2 screen, bool by_touch, float slots_height)
{
    const bool upright = screen.x < UPRIGHT_BELOW;
    const float corner = 3 * BUTTON + 2 * TIGHT;
    const float right = screen.x - TIGHT;
    Layout layout = {.compact = true, .by_touch = by_touch};
    layout.clock = centred(
        screen, TIGHT, minf(340, screen.x - 2 * TIGHT - (upright ? 0 : 2 * (corner + TIGHT))), 44);
    const float top = upright ? just_under(layout.clock) : TIGHT;
    if (by_touch) {
        layout.menu_button = (Rect){TIGHT, top, BUTTON, BUTTON};
        layout.chat_button = (Rect){TIGHT + BUTTON + TIGHT, top, BUTTON, BUTTON};
        layout.scores_button = (Rect){TIGHT + 2 * (BUTTON + TIGHT), top, BUTTON, BUTTON};
    }
    layout.health = (Rect){TIGHT, by_touch ? just_under(layout.menu_button) : top, corner, 22};
    layout.minimap = (Rect){right - 96, top, 96, 96};
    layout.wind = (Rect){right - 96, just_under(layout.minimap), 96, 24};
    lay_out_compact_controls(&layout, screen, slots_height);

    const float feed_y = just_under(layout.wind);
    const float left_width = minf(screen.x - 96 - 3 * TIGHT, 280);
    layout.feed =
        (Rect){right - 220, feed_y, 220, clampf(layout.weapons.y - TIGHT - feed_y, 0, 86)};
    layout.chat =
        (Rect){TIGHT, just_under(layout.health), left_width,
               upright ? feed_y - 1 - just_under(layout.health) : clampf(screen.y / 4, 50, 120)};
    layout.lesson = (Rect){TIGHT, layout.chat.y, left_width, 110};
    layout.net_graph = (Rect){TIGHT, layout.chat.y, 284, 156};
    layout.chat_entry =
        (Rect){TIGHT, screen.y - TIGHT - BUTTON, minf(screen.x - 2 * TIGHT, 520), BUTTON};
    layout.banner =
        centred(screen, upright ? feed_y + 16 : just_under(layout.clock) + 4,
                minf(screen.x - (upright ? 4 * TIGHT : 2 * (corner + 2 * TIGHT)), 600), 100);
    layout.ready_button =
        (Rect){screen.x / 2 - 143, upright ? feed_y + 4 : just_under(layout.clock), 150, BUTTON};
    layout.options_button = (Rect){screen.x / 2 + 13, layout.ready_button.y, 130, BUTTON};
    layout.markers = rect_inset((Rect){0, 0, screen.x, screen.y}, 26);
    const float scores_y = by_touch ? layout.health.y : just_under(layout.clock);
    layout.scoreboard =
        centred(screen, scores_y, minf(screen.x - 2 * TIGHT, 670), screen.y - TIGHT - scores_y);
    lay_out_compact_results(&layout, screen);
    return layout;
}

Layout layout_make(Vec2 screen, bool by_touch)
{
    return layout_make_for_weapons(screen, by_touch, WEAPON_COUNT);
}

Layout layout_make_for_weapons(Vec2 screen, bool by_touch, int weapon_count)
{
    int slot_rows = (weapon_count + SLOTS_IN_ROW - 1) / SLOTS_IN_ROW;
    float slots_height = (float)slot_rows * (SLOT_HEIGHT + SLOT_GAP) - SLOT_GAP;
    return by_touch || canvas_size_is_compact(screen)
               ? lay_out_compact(screen, by_touch, slots_height)
               : lay_out_full(screen, slots_height);
}

Rect layout_weapon_slot(const Layout *layout, int index)
{
    Rect area = layout->weapons;
    float pitch = (area.width + SLOT_GAP) / SLOTS_IN_ROW;
    /* The sword, which is only tapped, trades places with the last throw, to be by the edge. */
    if (layout->by_touch && (index == WEAPON_SWORD || index == WEAPON_DECOY)) {
        index = WEAPON_SWORD + WEAPON_DECOY - index;
    }
    int row = index / SLOTS_IN_ROW;
    return (Rect){area.x + pitch * (float)(index % SLOTS_IN_ROW),
                  area.y + (SLOT_HEIGHT + SLOT_GAP) * (float)row, pitch - SLOT_GAP, SLOT_HEIGHT};
}

int layout_ballot_choice_at(const Layout *layout, Vec2 pointer)
{
    for (int choice = 0; choice < BALLOT_CHOICES; choice++) {
        if (rect_contains(layout->ballot[choice], pointer)) {
            return choice;
        }
    }
    return -1;
}
