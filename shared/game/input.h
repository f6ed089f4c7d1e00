/* What a player asks for on one tick: the only thing that a client or a bot contributes. */
#pragma once

#include <stdint.h>

#include "shared/game/weapon.h"
#include "shared/math/vec2.h"

enum {
    INPUT_MOVE_FULL = 127,
    INPUT_AIM_STEPS = 3600,
    INPUT_FORCE_MIN = 100,
    INPUT_FORCE_MAX = 1000,
    INPUT_ELEVATION_MIN = 1,
    INPUT_ELEVATION_MAX = 90,
    INPUT_REWIND_STEPS = 16,
};

/* A weapon is used on every tick that its button is down and it is ready. So a client holds the
 * blaster's button, but sets a thrown weapon's for one tick, when the player lets go. */
#define BUTTON_SNEAK 1U
#define BUTTON_WEAPON(weapon) (2U << (weapon))
#define BUTTON_USE BUTTON_WEAPON(WEAPONS_MAX)

/* Any bit pattern is safe to step: the rules clamp each member. */
typedef struct {
    int8_t move_x; /* In world axes. A length of INPUT_MOVE_FULL or more is full speed. */
    int8_t move_y;
    uint16_t aim;      /* Tenths of a degree. */
    uint16_t buttons;  /* BUTTON_* bits. */
    uint16_t force;    /* Of a throw, in tenths: 1000 is a force of 100. */
    uint8_t elevation; /* Of a throw, in degrees. */
    uint16_t rewind;   /* How long before this input's tick the others were drawn, in 1/16 ticks. */
} Input;

/* A direction of length 1 or more is full speed. */
void input_set_move(Input *input, Vec2 direction);
void input_set_aim(Input *input, float aim_deg);
void input_set_throw(Input *input, float force, float elevation_deg);

/* Any angle in tenths of a degree, from 0 to INPUT_AIM_STEPS - 1. */
int aim_steps(float degrees);

Vec2 input_move(Input input);
float input_aim_deg(Input input);
float input_force(Input input);
float input_elevation_deg(Input input);

/* What stands in for an input that never came: the same movement and aim, and no press. */
Input input_repeated(Input last);
