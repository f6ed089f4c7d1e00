/* Why something failed, as one line for the person who can mend it. */
#pragma once

#include <stdbool.h>

typedef struct {
    char text[1024];
} Error;

/* Always false, so that a failing function can `return error_set(...)`. The text is cleaned, so
 * it may quote a file or a peer, and it may quote the error's own previous text. */
__attribute__((format(printf, 2, 3))) bool error_set(Error *error, const char *format, ...);
