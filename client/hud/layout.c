#include "client/hud/layout.h"

#include "shared/game/weapon.h"

#define MARGIN 16.0F
#define GAP 8.0F
#define SLOT_HEIGHT 56.0F
#define SLOT_GAP 6.0F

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
    layout->results_table = (Rect){screen.x / 2 - 470, top + 104, 670, 340};
    layout->awards = (Rect){screen.x / 2 + 212, top + 104, 258, 340};
    layout->ballot_title = centred(screen, top + 470, 612, 24);
    for (int i = 0; i < BALLOT_CHOICES; i++) {
        layout->ballot[i] = (Rect){layout->ballot_title.x + (card_width + 12) * (float)i,
                                   under(layout->ballot_title), card_width, 112};
    }
}

Layout layout_make(Vec2 screen)
{
    return layout_make_for_weapons(screen, WEAPON_COUNT);
}

Layout layout_make_for_weapons(Vec2 screen, int weapon_count)
{
    int slot_rows = (weapon_count + SLOTS_IN_ROW - 1) / SLOTS_IN_ROW;
    float slots_height = (float)slot_rows * (SLOT_HEIGHT + SLOT_GAP) - SLOT_GAP;
    float bottom = screen.y - MARGIN;
    Layout layout = {
        .clock = centred(screen, MARGIN, 340, 44),
        .minimap = at_right(screen, MARGIN, 164, 164),

        .lesson = {MARGIN, MARGIN, 300, 250},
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
    lay_out_results(&layout, screen);
    return layout;
}

Rect layout_weapon_slot(const Layout *layout, int index)
{
    Rect area = layout->weapons;
    float pitch = (area.width + SLOT_GAP) / SLOTS_IN_ROW;
    int row = index / SLOTS_IN_ROW;
    return (Rect){area.x + pitch * (float)(index % SLOTS_IN_ROW),
                  area.y + (SLOT_HEIGHT + SLOT_GAP) * (float)row, pitch - SLOT_GAP, SLOT_HEIGHT};
}
