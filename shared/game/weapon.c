#include "shared/game/weapon.h"

#include "shared/sim/core/weapon_rules.h"

#define RULES(NAME, name, ...) &weapon_##name,
const WeaponRules *const weapon_table[WEAPON_COUNT] = {WEAPONS(RULES)};

#define NAME_OF(NAME, name, ...) #name,
static const char *const names[] = {WEAPONS(NAME_OF)};

#define HELP_OF(NAME, name, icon, key, caption, help) help,
static const char *const helps[] = {WEAPONS(HELP_OF)};

const char *weapon_name(WeaponId weapon)
{
    return (unsigned)weapon < WEAPON_COUNT ? names[weapon] : "none";
}

const char *weapon_help(WeaponId weapon)
{
    return (unsigned)weapon < WEAPON_COUNT ? helps[weapon] : "";
}

bool weapon_is_thrown(WeaponId weapon)
{
    return (unsigned)weapon < WEAPON_COUNT && weapon_table[weapon]->throws != KIND_NONE;
}
