/* The game modes. Each row names a `ModeRules mode_<name>` defined in modes/. */
#pragma once

#include <stdbool.h>

/* The order is on the wire and in recordings: add rows at the end. */
#define MODES(ROW)              \
    ROW(HEIST, heist)           \
    ROW(DEATHMATCH, deathmatch) \
    ROW(TEAMS, teams)           \
    ROW(RANGE, range)

#define MODE_ENUMERATOR(NAME, name) MODE_##NAME,
typedef enum { MODES(MODE_ENUMERATOR) MODE_COUNT } ModeId;
#undef MODE_ENUMERATOR

/* These take any number, because a newer server may know more modes. */
const char *mode_name(ModeId mode);

/* One sentence that tells a newcomer what to do. */
const char *mode_goal(ModeId mode);

/* In any letter case. */
bool mode_by_name(const char *name, ModeId *mode);
