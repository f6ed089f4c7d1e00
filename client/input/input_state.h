/* The state of each action, kept up to date from the platform's events. It remembers each
 * press and release until a frame has used it, so that even the shortest is never lost. */
#pragma once

#include "client/input/bindings.h"

typedef struct {
    float amount; /* From 0 to 1. */
    int presses;  /* On this frame. */
    bool released;
    float linger_s; /* A tap goes on steering this long, so that some tick is sure to see it. */
} ActionState;

/* All zero is nothing pressed, on keys and mouse. */
typedef struct {
    Scheme scheme; /* That of the device that was used last. */
    bool by_touch; /* Fingers work the gamepad's actions. */
    ActionState keyboard[ACTION_COUNT];
    ActionState pad[ACTION_COUNT];
} InputState;

/* `keyboard_scheme` is the one that the player chose for keys. Returns the action that this event
 * pressed, or ACTION_NONE. */
Action input_state_handle_event(InputState *actions, const Bindings *bindings,
                                Scheme keyboard_scheme, const PlatformEvent *event);

/* For the touch controls. */
void input_state_touch(InputState *actions, Action action, float amount);

/* Lets go of it, without the release that would throw. */
void input_state_cancel_touch(InputState *actions, Action action);

/* Lets go of everything, without the release that would throw a grenade. */
void input_state_reset(InputState *actions);

/* Forgets the presses and releases that a frame has used. */
void input_state_end_frame(InputState *actions, float elapsed_s);

bool input_state_held(const InputState *actions, Action action);

/* Down now, or at any moment of this frame. */
bool input_state_used(const InputState *actions, Action action);
int input_state_presses(const InputState *actions, Action action);
bool input_state_released(const InputState *actions, Action action);

/* From -1 to 1: how far `plus` is down, less how far `minus` is. */
float input_state_axis(const InputState *actions, Action minus, Action plus);
