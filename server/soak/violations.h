/* The invariants that a soak found broken. */
#pragma once

#include <stdint.h>

#include "shared/game/units.h"

enum {
    REPEAT_COMMAND_BYTES = 2048,
    VIOLATIONS_KEPT = 100,
    VIOLATIONS_KEPT_ALIKE = 4, /* Of one invariant in one run, so that a flood hides no other. */
};

typedef struct {
    char invariant[40];
    uint64_t seed;
    Tick tick;
    char detail[1024];
    char repeat[REPEAT_COMMAND_BYTES]; /* Empty if it is the soak's own command, with this seed. */
} LoggedViolation;

typedef struct {
    uint64_t seed; /* Given to those that are added. */
    uint64_t total;
    LoggedViolation kept[VIOLATIONS_KEPT];
    int kept_count;
} ViolationLog;

__attribute__((format(printf, 4, 5))) void
violations_add(ViolationLog *violations, const char *invariant, Tick tick, const char *format, ...);

/* Keeps those of the lowest seeds, so the order in which runs finish does not matter. */
void violations_merge(ViolationLog *violations, const ViolationLog *other);
