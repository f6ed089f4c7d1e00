/* The parts of the session target's input. */
#pragma once

/* A part's first byte. */
typedef enum {
    SEND_RELIABLE,
    SEND_UNRELIABLE,
    SEND_MAP,   /* A blob, which is offered and sent in pieces. */
    SEND_STATE, /* A tick, an own row and EntityStates, as a well-formed snapshot. */
    WAIT,       /* Ticks between two frames, then what the player does. */
    HANG_UP,
    ACTION_COUNT
} Action;
