/* What a weapon does. Each defines one of these in its own file. */
#pragma once

#include "shared/game/input.h"
#include "shared/game/tuning.h"
#include "shared/sim/core/entity.h"

typedef struct {
    /* The use itself, on the server alone. */
    void (*use)(World *world, Entity *user, Input input);
    /* Optional: runs on every tick, for a use that lasts. */
    void (*step)(World *world, Entity *user);
} WeaponRules;

#define DECLARE_RULES(NAME, name, ...) extern const WeaponRules weapon_##name;
WEAPON_TABLE(DECLARE_RULES)
#undef DECLARE_RULES

extern const WeaponRules *const weapon_table[WEAPON_COUNT];
