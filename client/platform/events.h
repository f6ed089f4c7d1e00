/* What the keyboard, the mouse, gamepads and the window report, in no platform's own terms. */
#pragma once

#include <stdbool.h>

#include "shared/math/vec2.h"

/* A key's place, named as on a US keyboard. The values are those of the USB keyboard page, and a
 * key with no enumerator here still reports its number. */
/* clang-format off */
typedef enum {
    KEY_UNKNOWN,
    KEY_A = 4, KEY_B, KEY_C, KEY_D, KEY_E, KEY_F, KEY_G, KEY_H, KEY_I, KEY_J, KEY_K, KEY_L, KEY_M,
    KEY_N, KEY_O, KEY_P, KEY_Q, KEY_R, KEY_S, KEY_T, KEY_U, KEY_V, KEY_W, KEY_X, KEY_Y, KEY_Z,
    KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_9, KEY_0,
    KEY_RETURN, KEY_ESCAPE, KEY_BACKSPACE, KEY_TAB, KEY_SPACE,
    KEY_F1 = 58, KEY_F2, KEY_F3, KEY_F4, KEY_F5, KEY_F6, KEY_F7, KEY_F8, KEY_F9, KEY_F10, KEY_F11,
    KEY_HOME = 74, KEY_PAGE_UP, KEY_DELETE, KEY_END, KEY_PAGE_DOWN,
    KEY_RIGHT, KEY_LEFT, KEY_DOWN, KEY_UP,
    KEY_KEYPAD_ENTER = 88,
    KEY_LEFT_SHIFT = 225,
    KEY_COUNT = 512
} Key;
/* clang-format on */

/* Further buttons count on from these. */
typedef enum { MOUSE_LEFT = 1, MOUSE_MIDDLE, MOUSE_RIGHT } MouseButton;

/* By place, named as on an Xbox controller. */
typedef enum {
    PAD_A,
    PAD_B,
    PAD_X,
    PAD_Y,
    PAD_BACK,
    PAD_GUIDE,
    PAD_START,
    PAD_LEFT_STICK,
    PAD_RIGHT_STICK,
    PAD_LEFT_SHOULDER,
    PAD_RIGHT_SHOULDER,
    PAD_UP,
    PAD_DOWN,
    PAD_LEFT,
    PAD_RIGHT,
    PAD_SHARE,
    PAD_PADDLE_1,
    PAD_PADDLE_2,
    PAD_PADDLE_3,
    PAD_PADDLE_4,
    PAD_TOUCHPAD,
    PAD_BUTTON_COUNT
} PadButton;

typedef enum {
    PAD_LEFT_X,
    PAD_LEFT_Y,
    PAD_RIGHT_X,
    PAD_RIGHT_Y,
    PAD_LEFT_TRIGGER,
    PAD_RIGHT_TRIGGER,
    PAD_AXIS_COUNT
} PadAxis;

/* Each says which members of PlatformEvent it fills in. */
typedef enum {
    PLATFORM_KEY,          /* code (a Key), symbol, down, repeat, shift, alt, command. */
    PLATFORM_TEXT,         /* text, typed or pasted. Only while text input is on. */
    PLATFORM_MOUSE_MOTION, /* pointer, moved, down (the left button). */
    PLATFORM_MOUSE_BUTTON, /* code (a MouseButton), down, pointer. */
    PLATFORM_WHEEL,        /* code: notches, with up positive. */
    PLATFORM_TOUCH,        /* code (the finger), pointer, down (until it lifts), moved. */
    PLATFORM_PAD_BUTTON,   /* code (a PadButton), down. */
    PLATFORM_PAD_AXIS,     /* code (a PadAxis), tilt. */
    PLATFORM_PAD_REMOVED,
    PLATFORM_FOCUS_LOST,
    PLATFORM_EXPOSED,      /* The window has lost its picture, or has a new size. */
    PLATFORM_FILE_DROPPED, /* text: a path for storage. */
    PLATFORM_CLOSE,        /* The player asks to close the window, and may be asked to confirm. */
    PLATFORM_QUIT,         /* The system ends the program. */
} PlatformEventKind;

typedef struct {
    PlatformEventKind kind;
    int code;
    Key symbol; /* What the layout makes of the key: on AZERTY, KEY_A for the code KEY_Q. */
    bool down;
    bool repeat;
    bool shift;
    bool alt;
    bool command;     /* Control, or the system's key. */
    bool moved;       /* A window that opens under a resting mouse reports a motion of nothing. */
    float tilt;       /* From -1 to 1, with right and down positive. */
    Vec2 pointer;     /* In the window's points. */
    const char *text; /* UTF-8, valid until the next event is polled. */
} PlatformEvent;

/* Whether it is a press of that kind of button, with that code. */
static inline bool platform_event_presses(const PlatformEvent *event, PlatformEventKind kind,
                                          int code)
{
    return event->kind == kind && event->down && event->code == code;
}

/* The symbol of the key that it presses or repeats, or KEY_UNKNOWN. */
static inline Key platform_event_symbol(const PlatformEvent *event)
{
    return event->kind == PLATFORM_KEY && event->down ? event->symbol : KEY_UNKNOWN;
}

/* A finger has just come down. */
static inline bool platform_event_is_touch(const PlatformEvent *event)
{
    return event->kind == PLATFORM_TOUCH && event->down && !event->moved;
}
