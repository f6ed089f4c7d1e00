/* The game's numbers, which a host can override and clients receive. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "shared/base/error.h"
#include "shared/game/tables/kinds.h"
#include "shared/game/tables/modes.h"
#include "shared/game/tables/weapons.h"

/* A row is: group, name, default, least, most, unit, meaning.
 * It is `tuning.group_name` in code and `group.name` on the command line. */
/* clang-format off */
#define TUNING_TABLE(ROW) \
    ROW(world, gravity, 10, 0, 100, "m/s2", "Pull on things in flight") \
    ROW(world, wind_max, 1.5F, 0, 20, "m/s2", "Strongest wind that a round draws") \
    ROW(world, bush_reveal, 2, 0, 50, "m", "A bush hides its occupant from beyond this") \
    ROW(world, rewind_max, 0.25F, 0, 0.25F, "s", "Longest lag compensation; 0 turns it off") \
    ROW(world, difficulty, 1, 0.1F, 10, "ratio", "How fast creatures detect, and how hard they hit") \
    ROW(player, health, 100, 1, 1000, "hp", "Health at spawn") \
    ROW(player, run_speed, 6, 0.5F, 30, "m/s", "Running") \
    ROW(player, sneak_speed, 2.5F, 0.5F, 30, "m/s", "Sneaking, which is silent") \
    ROW(player, carry_speed, 4, 0.5F, 30, "m/s", "Running with a treasure") \
    ROW(player, step_noise, 6, 0, 50, "m", "How far running is heard") \
    ROW(player, sight, 24, 4, 64, "m", "How far players see") \
    ROW(player, heal_delay, 6, 0, 3600, "s", "Time unhurt before health returns") \
    ROW(player, heal_rate, 10, 0, 60, "hp/s", "How fast health returns") \
    ROW(player, ping_time, 8, 1, 60, "s", "How long a ping shows") \
    WEAPON_TUNING(ROW) KIND_TUNING(ROW) MODE_TUNING(ROW)
/* clang-format on */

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

/* A number in a content table: FIXED(3), or TUNED(guard_range) to follow the tuning. Zero if the
 * row leaves it out. */
typedef struct {
    float fixed;
    bool tuned;
    unsigned short offset;
} Tunable;

/* clang-format off */
#define FIXED(value) {.fixed = (value)}
#define TUNED(member) {.tuned = true, .offset = offsetof(Tuning, member)}
/* clang-format on */

static inline float tunable_value(Tunable number, const Tuning *tuning)
{
    return number.tuned ? *(const float *)((const char *)tuning + number.offset) : number.fixed;
}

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
