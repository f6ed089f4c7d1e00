/* Lines as people type them, taken apart in place. A no-break space is a space: it comes with text
 * that is copied from a web page. */
#pragma once

#include <stdbool.h>

#include "shared/base/error.h"

enum { WORDS_MAX = 32 };

typedef struct {
    char *items[WORDS_MAX];
    int count;
} Words;

/* Splits at spaces, but not between double quotes, which are removed. */
bool words_split(char *line, Words *words, Error *error);

/* Ends the first word and returns what follows it, trimmed. `line` must be trimmed. */
char *words_cut_first(char *line);

char *words_trim(char *text);

/* Removes a pair of double quotes that encloses all of the text. */
char *words_unquote(char *text);
