/* Text that grows as it is written. All zero is empty. */
#pragma once

#include <stddef.h>

typedef struct {
    char *bytes; /* Terminated, once anything has been added. */
    int length;
    int capacity;
} Buffer;

void buffer_add(Buffer *buffer, const char *bytes, size_t length);
__attribute__((format(printf, 2, 3))) void buffer_printf(Buffer *buffer, const char *format, ...);

/* Adds all of `from`, and releases it. Into an empty buffer, nothing is copied. */
void buffer_move(Buffer *buffer, Buffer *from);

/* Forgets the first `length` bytes, and keeps the memory. */
void buffer_drop(Buffer *buffer, int length);

void buffer_release(Buffer *buffer);
