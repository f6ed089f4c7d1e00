/* What the HUD is given to show on one frame. */
#pragma once

#include "client/hud/achievements.h"
#include "client/render/world_renderer.h"
#include "protocol/messages/social.h"
#include "protocol/session/session_types.h"

enum { HUD_BUTTON_BYTES = 32, HUD_VOTE_NONE = -1 };

/* The buttons' names on the device in use, such as "WASD", "Shift" or "Left click". A hint about a
 * button with no name is left out. */
typedef struct {
    char move[HUD_BUTTON_BYTES];
    char sneak[HUD_BUTTON_BYTES];
    char weapons[WEAPON_COUNT][HUD_BUTTON_BYTES];
    char elevation[HUD_BUTTON_BYTES]; /* Both ways, as in "Wheel". */
    char force[HUD_BUTTON_BYTES];     /* Likewise. */
    char use[HUD_BUTTON_BYTES];
    char ping[HUD_BUTTON_BYTES];
    char scoreboard[HUD_BUTTON_BYTES];
    char switch_team[HUD_BUTTON_BYTES];
    char votes[BALLOT_CHOICES][HUD_BUTTON_BYTES];
} HudButtons;

#define TOUCH_STICK_REACH 52.0F
#define TOUCH_FIRE_TILT 0.85F

typedef struct {
    bool held;
    Vec2 origin;
    Vec2 at;
} TouchStick;

typedef struct {
    TouchStick move;
    TouchStick aim;
    TouchStick lob;
    bool cancels; /* Lifting now would throw nothing. */
} TouchLook;

typedef struct {
    const View *view;
    const Camera *camera;
    const WorldRenderer *renderer;
    Aim aim;
    const HudButtons *buttons;
    const Ballot *ballot;         /* NULL if there is no vote. */
    int own_vote;                 /* Or HUD_VOTE_NONE. */
    const SessionStats *stats;    /* NULL without a connection. */
    int followed_seat;            /* Whom a spectator watches, or SEAT_NONE. */
    int late_s;                   /* How late they see it. */
    const Invitation *invitation; /* NULL if there is none. */
    Achievements *achievements;   /* The HUD adds to them. NULL keeps none. */
    bool reduced_motion;
    bool sound_markers;
    bool by_touch;
    TouchLook touch;
    bool show_scoreboard;
    bool show_net_graph;
    bool show_hints; /* They also end with the player's first round. */
    bool typing;     /* Old chat lines stay while the player writes one. */
} HudFrame;
