/* Players' names, as people read and type them rather than as bytes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/game/ids.h"

typedef struct {
    char text[NAME_BYTES];
    uint64_t skeleton; /* Equal for names that could be taken for one another. */
} PlayerName;

typedef bool NameIsTaken(const void *context, uint64_t skeleton);

/* The wanted name with plain single spaces, or the fallback if it shows nothing. One that is taken,
 * or that reads as an address, gets the lowest number from 2 that frees it. */
PlayerName player_name_choose(const char *wanted, const char *fallback, NameIsTaken *is_taken,
                              const void *context);

/* Whether a host who typed this meant that name. Letter case, normal form, spacing, quotes and
 * invisible characters do not count. Names that match have one skeleton, so at most one is taken.
 */
bool player_name_matches(const char *name, const char *typed);

/* The same, for the start of a name. */
bool player_name_starts_with(const char *name, const char *typed);
