/* How each weapon is worked. A new weapon needs a row here, and its action and default controls. */
#pragma once

#include <stdbool.h>

#include "client/input/action.h"
#include "shared/game/weapon.h"

typedef struct {
    Action action;
    bool thrown; /* It is aimed while held and used on release, rather than used while held. */
} WeaponButton;

static inline WeaponButton weapon_button(WeaponId weapon)
{
    static const WeaponButton buttons[] = {
        [WEAPON_BLASTER] = {ACTION_FIRE, false},
        [WEAPON_SWORD] = {ACTION_SWING, false},
        [WEAPON_GRENADE] = {ACTION_GRENADE, true},
        [WEAPON_DECOY] = {ACTION_DECOY, true},
    };
    _Static_assert(sizeof buttons / sizeof buttons[0] == WEAPON_COUNT, "a weapon has no button");
    return buttons[weapon];
}
