/* Builds each frame's Input from the state of the actions: movement, aim, throws and aim assist. */
#pragma once

#include "client/input/input_state.h"
#include "shared/game/input.h"
#include "shared/game/view.h"

typedef struct {
    float facing_deg; /* Where the player points, before any assist. */
    float reach_m;    /* How far away a throw should land. */
    float elevation_deg;
    float manual_force; /* Set by hand in the artillery station. Zero follows `reach_m`. */
    float turning_s;    /* How long a classic turn has been held. */
    float power;        /* Of the cannon, from 10 to 100. */
    int cannon_round;   /* The round that the cannon was last pointed at the field in. */
    bool sneak_toggles; /* A press switches sneaking on or off. */
    bool sneak_is_on;
    bool stick_is_tilted; /* The one that aims. */
    bool assisted;        /* Whether a gamepad's aim is helped. */
} InputBuilder;

/* What aiming needs to know of the picture on screen. */
typedef struct {
    const View *view;
    Vec2 body;    /* Where the player is drawn. */
    Vec2 pointer; /* The ground under the mouse. */
} AimContext;

InputBuilder input_builder_make(void);

/* Call once a frame, before input_state_end_frame. */
Input input_builder_build(InputBuilder *builder, const InputState *actions, AimContext context,
                          float elapsed_s);

/* A gamepad and a touch screen have one button for the sword and for use. This is what it would
 * use just now, or NULL: a foe in reach comes first. */
const EntityView *input_builder_shared_use(const View *view, Vec2 body, float facing_deg);

/* The ground that the player is pointing at. */
Vec2 input_builder_target(const InputBuilder *builder, Vec2 body);

/* The thrown weapon whose button is held, or WEAPON_NONE. */
WeaponId input_builder_aimed_throw(const InputState *actions);
