#include "shared/platform/suggestion.h"

#include <string.h>

#include "shared/base/text.h"

enum {
    ABBREVIATION_BYTES_MIN = 3,
    SWAP_DISTANCE = 2, /* Two letters typed in the wrong order. */
};

Suggestion suggestion_for(const char *wanted)
{
    const int half = (int)strlen(wanted) / 2;
    return (Suggestion){wanted, NULL, (half > SWAP_DISTANCE ? half : SWAP_DISTANCE) + 1};
}

void suggestion_consider(Suggestion *suggestion, const char *name)
{
    const size_t length = strlen(suggestion->wanted);
    int distance = text_distance(suggestion->wanted, name);
    if (distance > SWAP_DISTANCE && length >= ABBREVIATION_BYTES_MIN &&
        strncmp(suggestion->wanted, name, length) == 0) {
        distance = SWAP_DISTANCE;
    }
    if (distance < suggestion->distance) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}
