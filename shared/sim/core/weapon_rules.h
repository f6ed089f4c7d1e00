/* What a weapon does. Each defines one of these in its own file. */
#pragma once

#include "shared/game/input.h"
#include "shared/game/tuning.h"
#include "shared/sim/core/entity.h"

typedef struct {
    /* Pays for one use, or is false if it cannot. Pure, because clients predict it. It is called
     * only when the cooldown is over and the weapon is not locked. */
    bool (*spend)(WeaponState *state, const Tuning *tuning);
    /* The use itself, on the server alone. */
    void (*use)(World *world, Entity *user, Input input);
    /* Optional: runs on every tick, for a use that lasts. */
    void (*step)(World *world, Entity *user);

    /* For a thrown weapon alone: what leaves the hand, and the share of speed kept at a bounce. */
    EntityKind throws;
    float (*bounce)(const Tuning *tuning);
} WeaponRules;

#define DECLARE_RULES(NAME, name, ...) extern const WeaponRules weapon_##name;
WEAPONS(DECLARE_RULES)
#undef DECLARE_RULES

extern const WeaponRules *const weapon_table[WEAPON_COUNT];
