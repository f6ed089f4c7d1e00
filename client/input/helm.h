/* Turns what the hands are doing into an Input. */
#pragma once

#include "client/input/hands.h"
#include "shared/game/input.h"
#include "shared/game/view.h"

typedef struct {
    float facing_deg; /* Where the player points, before any assist. */
    float reach_m;    /* How far away a throw should land. */
    float elevation_deg;
    float manual_force; /* Set by hand in the artillery station. Zero follows `reach_m`. */
    float turning_s;    /* How long a classic turn has been held. */
    bool assisted;      /* Whether a gamepad's aim is helped. */
} Helm;

/* What the helm steers by. */
typedef struct {
    const View *view;
    Vec2 body;    /* Where the player is drawn. */
    Vec2 pointer; /* The ground under the mouse. */
} HelmSight;

Helm helm_make(void);

/* Call once a frame, before hands_end_frame. */
Input helm_steer(Helm *helm, const Hands *hands, HelmSight sight, float elapsed_s);

/* The ground that the player is pointing at. */
Vec2 helm_target(const Helm *helm, Vec2 body);

/* The thrown weapon whose button is held, or WEAPON_NONE. */
WeaponId helm_aiming(const Hands *hands);
