/* One physical thing that can be pressed: a key, a button, or one way of a wheel or a stick. */
#pragma once

#include "client/platform/events.h"

typedef enum {
    CONTROL_NONE,
    CONTROL_KEY,          /* By position: a Key. */
    CONTROL_MOUSE_BUTTON, /* A MouseButton. */
    CONTROL_WHEEL,        /* 1 is up and -1 is down. */
    CONTROL_PAD_BUTTON,
    CONTROL_PAD_AXIS_PLUS, /* Right, down, or a trigger. */
    CONTROL_PAD_AXIS_MINUS,
} ControlKind;

typedef struct {
    ControlKind kind;
    int code;
} Control;

/* A control has moved to `amount`, from 0, released, to 1, fully down. */
typedef struct {
    Control control;
    float amount;
} ControlChange;

typedef struct {
    char text[40];
} ControlText;

enum { CONTROL_CHANGES_MAX = 2 };

/* An analogue control counts as down from here. */
#define CONTROL_DOWN_AMOUNT 0.4F

/* What an event does to controls, and how many changes that is. A notch of the wheel is a press
 * and a release; a stick moves both of its ways. Key repeats change nothing. */
int control_changes(const PlatformEvent *event, ControlChange changes[CONTROL_CHANGES_MAX]);

bool control_equal(Control a, Control b);
bool control_is_on_pad(Control control);

/* What is printed on it, under the keyboard's present layout. Empty for CONTROL_NONE. */
ControlText control_label(Control control);

/* Its name in the settings file, which no layout changes: "key W", "mouse 1", "axis +leftx". */
ControlText control_name(Control control);
bool control_by_name(const char *name, Control *control);
