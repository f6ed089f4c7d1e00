#include "shared/game/weapon.h"

#include "shared/game/core/weapon_rules.h"

#define RULES(NAME, name) &weapon_##name,
const WeaponRules *const weapon_table[WEAPON_COUNT] = {WEAPONS(RULES)};

#define NAME_OF(NAME, name) #name,
static const char *const names[] = {WEAPONS(NAME_OF)};

const char *weapon_name(WeaponId weapon)
{
    return (unsigned)weapon < WEAPON_COUNT ? names[weapon] : "none";
}
