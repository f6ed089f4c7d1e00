/* The game's numbers, which a host can override and clients receive. */
#pragma once

#include <stdbool.h>

#include "shared/base/error.h"
#include "shared/game/tuning_table.h"

#define TUNING_MEMBER(group, name, ...) float group##_##name;
typedef struct {
    TUNING_TABLE(TUNING_MEMBER)
} Tuning;
#undef TUNING_MEMBER

enum { TUNING_COUNT = sizeof(Tuning) / sizeof(float) };

typedef struct {
    const char *key;
    float standard;
    float least;
    float most;
    const char *unit;
    const char *meaning;
} TuningRow;

Tuning tuning_defaults(void);

/* Rows are numbered from 0 to TUNING_COUNT - 1. The order is not stable: send keys, not numbers. */
const TuningRow *tuning_row(int row);
float tuning_get(const Tuning *tuning, int row);

/* In any letter case. -1 if there is no such key. */
int tuning_find(const char *key);

/* False, with no change, if the value is outside the row's limits. */
bool tuning_put(Tuning *tuning, int row, float value);

/* From text. A failure changes nothing and gives the limits, or the nearest key. */
bool tuning_set(Tuning *tuning, const char *key, const char *value, Error *error);

/* From "KEY=VALUE". */
bool tuning_assign(Tuning *tuning, const char *assignment, Error *error);
