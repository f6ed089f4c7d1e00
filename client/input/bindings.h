/* Which control asks for which action, in each way of playing. */
#pragma once

#include "client/input/action.h"
#include "client/input/control.h"

typedef enum {
    SCHEME_MOUSE,   /* Keys move along the screen, and the mouse aims. */
    SCHEME_CLASSIC, /* The arrows drive and turn. */
    SCHEME_GAMEPAD,
    SCHEME_COUNT
} Scheme;

typedef struct {
    Control controls[SCHEME_COUNT][ACTION_COUNT];
} Bindings;

/* Its name in the settings file. */
const char *scheme_key(Scheme scheme);
const char *scheme_caption(Scheme scheme);

/* False for an action that means nothing there, such as turning when the mouse aims. */
bool scheme_offers(Scheme scheme, Action action);

/* A control of the scheme's own device, other than those that open the menu. */
bool scheme_accepts(Scheme scheme, Control control);

Bindings bindings_defaults(void);
void bindings_reset(Bindings *bindings, Scheme scheme);

/* An action that had this control takes the other's old one, so that no control does two things. */
void bindings_assign(Bindings *bindings, Scheme scheme, Action action, Control control);

/* ACTION_NONE if the control is free. */
Action bindings_find(const Bindings *bindings, Scheme scheme, Control control);
