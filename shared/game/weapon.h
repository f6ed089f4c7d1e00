/* The weapons. Each row names a `WeaponRules weapon_<name>` defined in a file of its own. */
#pragma once

#include <stdint.h>

/* The order is on the wire and in recordings: add rows at the end. */
#define WEAPONS(ROW)      \
    ROW(BLASTER, blaster) \
    ROW(SWORD, sword)     \
    ROW(GRENADE, grenade) \
    ROW(DECOY, decoy)

#define WEAPON_ENUMERATOR(NAME, name) WEAPON_##NAME,
typedef enum { WEAPON_NONE = -1, WEAPONS(WEAPON_ENUMERATOR) WEAPON_COUNT } WeaponId;
#undef WEAPON_ENUMERATOR

/* All zero is a weapon that is ready and full. */
typedef struct {
    int32_t cooldown_ticks; /* Until it can be used again. */
    int32_t spent_ticks;    /* Until it is fully cool or refilled. */
    int32_t locked;         /* Overheated: unusable until `spent_ticks` reaches zero. */
} WeaponState;

/* "none" for anything that is not a weapon. */
const char *weapon_name(WeaponId weapon);
