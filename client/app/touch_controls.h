/* Twin sticks and buttons for fingers, which work the same actions as a gamepad. A stick is centred
 * wherever its thumb comes down. */
#pragma once

#include "client/hud/hud_frame.h"
#include "client/hud/layout.h"
#include "client/input/input_state.h"

typedef struct {
    TouchStick stick;
    int finger;
    Action action; /* Of the button that it came down on, or ACTION_NONE. */
    bool was_dragged;
} Thumb;

/* All zero is no finger down. */
typedef struct {
    Thumb left;
    Thumb right;
    Thumb button;
} TouchControls;

typedef struct {
    const Layout *layout;
    Vec2 screen;
    bool spectates;
} TouchScene;

/* Returns the action that the event completes, or ACTION_NONE. `pointer` is in layout units. */
Action touch_controls_handle_event(TouchControls *touch, InputState *input, TouchScene scene,
                                   const PlatformEvent *event, Vec2 pointer);

TouchLook touch_controls_look(const TouchControls *touch);
