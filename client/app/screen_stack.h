/* The open screens. A screen is a table of functions and a piece of state, and a menu needs only
 * `describe`. One may close itself, or any other, from inside its own functions. */
#pragma once

#include "client/input/action.h"
#include "client/input/menu_keys.h"
#include "client/ui/form.h"

typedef struct App App;

/* An event, with what it means to the game and to a menu. */
typedef struct {
    const PlatformEvent *platform;
    Action action; /* The one that it pressed, or ACTION_NONE. */
    MenuKey key;
    Vec2 pointer; /* In layout units. */
} ScreenEvent;

/* The game quits unless the top screen takes this event. */
static inline bool screen_event_closes_window(const ScreenEvent *event)
{
    return event->platform->kind == PLATFORM_CLOSE;
}

static inline bool screen_event_is_click(const ScreenEvent *event)
{
    return platform_event_presses(event->platform, PLATFORM_MOUSE_BUTTON, MOUSE_LEFT);
}

/* Any function may be NULL. Only the top screen is described and given events. */
typedef struct {
    const char *name;
    size_t state_size; /* It starts zeroed. */
    bool is_scene;     /* It fills the window, and stays alive under the screens above it. */
    bool is_backdrop;  /* A scene that only decorates, and may stand still. */
    bool takes_text;
    void (*describe)(App *app, void *state, Form *form);
    /* True keeps the event from the form. */
    bool (*handle_event)(App *app, void *state, const ScreenEvent *event);
    /* In place of closing the screen. */
    void (*go_back)(App *app, void *state);
    void (*update)(App *app, void *state, float elapsed_s);
    void (*draw)(App *app, void *state);
    void (*draw_over)(App *app, void *state); /* After the form. */
    void (*release)(App *app, void *state);
} ScreenKind;

typedef struct Screen {
    const ScreenKind *kind;
    void *state;
    Form form;
    float age_s;
    struct Screen *below;
} Screen;

/* All zero is empty. */
typedef struct {
    Screen *top;
    int depth;
    Screen *closed; /* Waiting for the sweep. */
    bool changed;
} ScreenStack;

/* Returns the new screen's state. */
void *screen_stack_push(ScreenStack *stack, const ScreenKind *kind);
void screen_stack_pop(ScreenStack *stack);

/* Closes all but the lowest `depth` screens. */
void screen_stack_pop_to(ScreenStack *stack, int depth);

/* The highest scene, or NULL. */
Screen *screen_stack_scene(const ScreenStack *stack);

/* Releases what has been closed. True if the top has changed since the last sweep. */
bool screen_stack_sweep(ScreenStack *stack, App *app);
