#include "shared/sim/core/weapon_rules.h"
#include "shared/sim/core/world_state.h"

static const KindRules kind_unknown = {0};

#define KIND_RULES(NAME, name, ...) &kind_##name,
const KindRules *const kind_table[KIND_COUNT] = {&kind_unknown, KIND_TABLE(KIND_RULES)};

#define WEAPON_RULES(NAME, name, ...) &weapon_##name,
const WeaponRules *const weapon_table[WEAPON_COUNT] = {WEAPON_TABLE(WEAPON_RULES)};

#define MODE_RULES(NAME, name, ...) &mode_##name,
const ModeRules *const mode_table[MODE_COUNT] = {MODE_TABLE(MODE_RULES)};
