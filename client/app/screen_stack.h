/* The open screens. One may close itself, or any other, from inside its own functions. */
#pragma once

#include "client/app/screen.h"

/* All zero is empty. */
typedef struct {
    Screen *top;
    Screen *closed; /* Waiting for the sweep. */
    bool changed;
} ScreenStack;

/* Returns the new screen's state. */
void *screen_stack_push(ScreenStack *stack, const ScreenKind *kind);
void screen_stack_pop(ScreenStack *stack);

/* Closes everything above the highest screen of that kind. With NULL, it closes them all. */
void screen_stack_pop_to(ScreenStack *stack, const ScreenKind *kind);

/* The highest scene, or NULL. */
Screen *screen_stack_scene(const ScreenStack *stack);

/* Releases what has been closed. True if the top has changed since the last sweep. */
bool screen_stack_sweep(ScreenStack *stack, App *app);
