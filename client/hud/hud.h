/* Everything written over the stage. It shows what it is given, and changes nothing in the game. */
#pragma once

#include "client/canvas/rect.h"
#include "client/render/world_renderer.h"
#include "protocol/session/session.h"

enum { HUD_BUTTON_BYTES = 32, HUD_VOTE_NONE = -1 };

/* The buttons' names on the device in use, such as "WASD", "Shift" or "Left click". A hint about a
 * button with no name is left out. */
typedef struct {
    char move[HUD_BUTTON_BYTES];
    char sneak[HUD_BUTTON_BYTES];
    char weapons[WEAPON_COUNT][HUD_BUTTON_BYTES];
    char elevation[HUD_BUTTON_BYTES]; /* Both ways, as in "Wheel". */
    char force[HUD_BUTTON_BYTES];     /* Likewise. */
    char ping[HUD_BUTTON_BYTES];
    char scoreboard[HUD_BUTTON_BYTES];
    char switch_team[HUD_BUTTON_BYTES];
    char votes[BALLOT_CHOICES][HUD_BUTTON_BYTES];
} HudButtons;

typedef struct {
    const View *view;
    const Camera *camera;
    const WorldRenderer *stage;
    Aim aim;
    const HudButtons *buttons;
    const Ballot *ballot;      /* NULL if there is no vote. */
    int own_vote;              /* Or HUD_VOTE_NONE. */
    const SessionStats *stats; /* NULL without a connection. */
    int followed_seat;         /* Whom a spectator watches, or SEAT_NONE. */
    int late_s;                /* How late they see it. */
    bool show_scoreboard;
    bool show_net_graph;
    bool show_hints; /* They also end with the player's first round. */
    bool typing;     /* Old chat lines stay while the player writes one. */
} HudFrame;

typedef struct Hud Hud;

/* One for each match joined. */
Hud *hud_create(void);
void hud_destroy(Hud *hud);

/* Call once for each View, with the real time since the last. */
void hud_update(Hud *hud, const HudFrame *frame, float elapsed_s);

void hud_draw(const Hud *hud, Canvas *canvas, const HudFrame *frame);

void hud_add_chat(Hud *hud, const ChatLine *line);

/* The place, under the chat lines, that is kept free for the line being typed. */
Rect hud_chat_entry_rect(Vec2 screen);

/* The ballot's choice under a pointer, or HUD_VOTE_NONE. */
int hud_ballot_choice_at(Vec2 screen, Vec2 pointer);
