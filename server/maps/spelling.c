#include "server/maps/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "shared/base/text.h"

/* The first letter must match, or "wall" would pass for "ball". */
bool spelling_is_near(const char *word, const char *meant)
{
    int edits_most = strlen(meant) > 4 ? 2 : 1;
    return tolower((unsigned char)word[0]) == meant[0] && text_distance(word, meant) <= edits_most;
}

Advice spelling_advise(const char *word, const char *const *words, int count, const char *lead)
{
    const char *nearest = NULL;
    for (int i = 0; i < count; i++) {
        if (spelling_is_near(word, words[i]) &&
            (!nearest || text_distance(word, words[i]) < text_distance(word, nearest))) {
            nearest = words[i];
        }
    }
    Advice advice;
    if (nearest) {
        snprintf(advice.text, sizeof advice.text, "did you mean %s?", nearest);
        return advice;
    }
    size_t length = snprintf(advice.text, sizeof advice.text, "%s", lead);
    for (int i = 0; i < count && length < sizeof advice.text; i++) {
        length += snprintf(advice.text + length, sizeof advice.text - length, "%s %s",
                           i > 0 ? "," : "", words[i]);
    }
    return advice;
}
