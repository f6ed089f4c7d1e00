/* Telling a slip of the fingers from a word that means something to another game. */
#pragma once

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "shared/base/text.h"

/* The first letter must match, or "wall" would pass for "ball". `meant` is in lower case. */
static inline bool spelling_is_near(const char *word, const char *meant)
{
    int edits_most = strlen(meant) > 4 ? 2 : 1;
    return tolower((unsigned char)word[0]) == meant[0] && text_distance(word, meant) <= edits_most;
}
