/* One line of text being edited. It only ever holds whole, printable UTF-8 characters. */
#pragma once

#include <stddef.h>

#include "client/platform/events.h"

enum { TEXT_FIELD_BYTES = 256 };

typedef struct {
    char text[TEXT_FIELD_BYTES];
    size_t capacity; /* In bytes, with the terminator. */
    size_t caret;    /* In bytes. */
} TextField;

TextField text_field_make(const char *text, size_t capacity);

/* Typing, pasting, deleting and moving the caret. False for an event that is none of those. */
bool text_field_handle_event(TextField *field, const PlatformEvent *event);
