/* Things that went wrong and that the player has yet to be told, in the order that they came. */
#pragma once

#include "shared/base/error.h"

enum { NOTICES_KEPT = 4 };

typedef struct {
    int count; /* Of all, kept or not. */
    Error kept[NOTICES_KEPT];
} Notices;

__attribute__((format(printf, 2, 3))) void notices_add(Notices *notices, const char *format, ...);
int notices_kept(const Notices *notices);
