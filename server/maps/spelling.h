/* Finding the word that was meant. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether it is a slip of the fingers, not a word that means something else. `meant` is in lower
 * case. */
bool spelling_is_near(const char *word, const char *meant);

typedef struct {
    char text[384];
} Advice;

/* "did you mean WORD?" if one of the words is near, and otherwise `lead` and all of them. */
Advice spelling_advise(const char *word, const char *const *words, int count, const char *lead);
