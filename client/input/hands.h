/* What the player's hands are doing: events in, the state of each action out. It remembers each
 * press and release until a frame has used it, so that even the shortest is never lost. */
#pragma once

#include "client/input/bindings.h"

typedef struct {
    float amount; /* From 0 to 1. */
    int presses;  /* On this frame. */
    bool released;
    float linger_s; /* A tap goes on steering this long, so that some tick is sure to see it. */
} ActionState;

/* All zero is a player at rest with keys and mouse. */
typedef struct {
    Scheme scheme; /* That of the device that was used last. */
    ActionState keyboard[ACTION_COUNT];
    ActionState pad[ACTION_COUNT];
} Hands;

/* `keyboard_scheme` is the one that the player chose for keys. Returns the action that this event
 * pressed, or ACTION_NONE. */
Action hands_handle_event(Hands *hands, const Bindings *bindings, Scheme keyboard_scheme,
                          const SDL_Event *event);

/* Lets go of everything, without the release that would throw a grenade. */
void hands_rest(Hands *hands);

/* Forgets the presses and releases that a frame has used. */
void hands_end_frame(Hands *hands, float elapsed_s);

bool hands_hold(const Hands *hands, Action action);

/* Down now, or at any moment of this frame. */
bool hands_used(const Hands *hands, Action action);
int hands_presses(const Hands *hands, Action action);
bool hands_released(const Hands *hands, Action action);

/* From -1 to 1: how far `plus` is down, less how far `minus` is. */
float hands_axis(const Hands *hands, Action minus, Action plus);
