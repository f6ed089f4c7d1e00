/* The weapons. Each row names a `WeaponRules weapon_<name>` defined in a file of its own. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A row is: enumerator, name, the client's function that draws its icon, its key in the settings
 * file, its caption among the controls, and its line of help.
 * The order is on the wire and in recordings: add rows at the end. */
#define WEAPONS(ROW)                                                                            \
    ROW(BLASTER, blaster, icon_blaster, "fire", "Fire the blaster", "Loud, and it overheats")   \
    ROW(SWORD, sword, icon_sword, "swing", "Swing the sword", "Silent, and deadly from behind") \
    ROW(GRENADE, grenade, icon_grenade, "grenade", "Aim a grenade",                             \
        "Hold to aim and let go to throw. It clears walls")                                     \
    ROW(DECOY, decoy, icon_decoy, "decoy", "Aim a decoy", "Creatures go to look where it bounces")

#define WEAPON_ENUMERATOR(NAME, ...) WEAPON_##NAME,
typedef enum { WEAPON_NONE = -1, WEAPONS(WEAPON_ENUMERATOR) WEAPON_COUNT } WeaponId;
#undef WEAPON_ENUMERATOR

enum { WEAPONS_MAX = 15 };
_Static_assert((int)WEAPON_COUNT <= WEAPONS_MAX, "an Input has no button left for another weapon");

/* All zero is a weapon that is ready and full. */
typedef struct {
    int32_t cooldown_ticks; /* Until it can be used again. */
    int32_t spent_ticks;    /* Until it is fully cool or refilled. */
    int32_t locked;         /* Overheated: unusable until `spent_ticks` reaches zero. */
} WeaponState;

/* "none" for anything that is not a weapon. */
const char *weapon_name(WeaponId weapon);

/* Empty for anything that is not a weapon. */
const char *weapon_help(WeaponId weapon);

/* Whether it is aimed while its control is held and used on release, not used while held. */
bool weapon_is_thrown(WeaponId weapon);
