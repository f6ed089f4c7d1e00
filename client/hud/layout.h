/* Where each element of the HUD goes. No two of these overlap while they can show together. */
#pragma once

#include "client/canvas/rect.h"
#include "protocol/messages/social.h"

typedef struct {
    bool compact; /* For a small screen or fingers. What comes and goes may then overlap. */
    bool by_touch;

    /* These four are empty but for fingers. */
    Rect menu_button;
    Rect chat_button;
    Rect scores_button;
    Rect ping_button;

    Rect clock;
    Rect minimap;
    Rect wind;
    Rect feed;
    Rect net_graph;
    Rect side_view; /* Empty if there is no room, as is the next. */
    Rect invitation;
    Rect lesson;
    Rect banner;
    Rect hint;
    Rect health;
    Rect weapons;
    Rect chat;
    Rect chat_entry;
    Rect markers; /* Pointers to what is off screen stay on its border. */
    Rect scoreboard;
    Rect standings; /* Always shown to spectators. Empty if there is no room. */

    Rect ready_button;
    Rect options_button;
    Rect results_title;
    Rect results_table;
    Rect awards;
    Rect route_map; /* In a compact layout, these two take turns with the table. */
    Rect timeline;
    Rect ballot_title;
    Rect ballot[BALLOT_CHOICES];
} Layout;

Layout layout_make(Vec2 screen, bool by_touch);

/* Slots come four to a row, so that each keeps room for its label. More rows push the panels above
 * them up, and shorten the feed. */
Layout layout_make_for_weapons(Vec2 screen, bool by_touch, int weapon_count);
Rect layout_weapon_slot(const Layout *layout, int index);

/* The ballot's choice under a pointer, or -1. */
int layout_ballot_choice_at(const Layout *layout, Vec2 pointer);
