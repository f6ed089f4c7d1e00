/* How two people who want one name are told apart. */
#pragma once

#include <stdbool.h>

#include "shared/game/ids.h"

typedef struct {
    char text[NAME_BYTES];
} UniqueName;

typedef bool NameIsTaken(const void *context, const char *name);

/* The name, cleaned and cut at a whole character, with the lowest number from 2 that frees it. */
UniqueName unique_name(const char *wanted, NameIsTaken *is_taken, const void *context);
