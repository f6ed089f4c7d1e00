/* What everyone may know of a weapon: its row in tables/weapons.h, and its cooldown and ammunition.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/game/kind.h"

#define WEAPON_ENUMERATOR(NAME, ...) WEAPON_##NAME,
typedef enum { WEAPON_NONE = -1, WEAPON_TABLE(WEAPON_ENUMERATOR) WEAPON_COUNT } WeaponId;
#undef WEAPON_ENUMERATOR

enum { WEAPONS_MAX = 14 };
_Static_assert((int)WEAPON_COUNT <= WEAPONS_MAX, "an Input has no button left for another weapon");

/* How it is held and aimed, and so what a client predicts of its use. */
typedef enum {
    STYLE_GADGET, /* Used while its control is held. Only its cost is predicted. */
    STYLE_GUN,    /* The same, but it fires the blaster's twin bolts: EVENT_SHOT. */
    STYLE_MELEE,  /* The same, but it swings the sword's blade: EVENT_SWING. */
    STYLE_THROWN, /* Aimed while held, with an arc, and thrown on release: EVENT_THROW. */
} WeaponStyle;

/* What stops it being used again and again, beyond its interval. */
typedef enum {
    LIMIT_NONE,
    LIMIT_HEAT,  /* Each use adds `cost_s` of cooling. At `capacity` seconds it locks until cold. */
    LIMIT_STOCK, /* `capacity` are carried, and each comes back in `cost_s`. */
} WeaponLimit;

/* The gamepad control that suits it. */
typedef enum {
    PAD_HINT_ANY,
    PAD_HINT_RIGHT_TRIGGER,
    PAD_HINT_LEFT_TRIGGER,
    PAD_HINT_RIGHT_SHOULDER,
    PAD_HINT_LEFT_SHOULDER,
} PadHint;

/* What bots use it for. */
typedef enum {
    BOT_USE_NONE,
    BOT_USE_RANGED,    /* At a foe in sight, within `reach_m`. */
    BOT_USE_MELEE,     /* At a foe within `reach_m`. */
    BOT_USE_EXPLOSIVE, /* Lobbed at a foe. */
    BOT_USE_LURE,      /* Lobbed to draw a creature away. */
} BotUse;

typedef struct {
    const char *name;
    const char *help;
    const char *binding; /* Its key in the settings file, where that is not its name. */
    WeaponStyle style;
    PadHint pad;
    BotUse bot_use;
    Tunable interval_s;
    Tunable reach_m;
    Tunable speed; /* Of a gun's bolts. */
    Tunable swing_s;
    Tunable back_arc_deg; /* Of what counts as from behind. Zero if it cannot backstab. */
    WeaponLimit limit;
    Tunable cost_s;
    Tunable capacity;

    /* A thrown weapon's. */
    EntityKind projectile;
    Tunable bounce;   /* The share of its speed that a bounce keeps. */
    Tunable life_s;   /* Its fuse, or how long it lasts. */
    Tunable effect_m; /* How far its blast or its noise reaches. */
} WeaponInfo;

/* All zero is a weapon that is ready and full. */
typedef struct {
    int32_t cooldown_ticks; /* Until it can be used again. */
    int32_t spent_ticks;    /* Until it is fully cool or refilled. */
    int32_t locked;         /* Overheated: unusable until `spent_ticks` reaches zero. */
} WeaponState;

/* These take any number. What is not a weapon is named "none", and has empty help. */
const WeaponInfo *weapon_info(WeaponId weapon);
const char *weapon_name(WeaponId weapon);
const char *weapon_help(WeaponId weapon);
const char *weapon_binding(WeaponId weapon);
bool weapon_is_thrown(WeaponId weapon);

/* Pays for one use. False, with no change, if it is not ready. */
bool weapon_spend(WeaponId weapon, WeaponState *state, const Tuning *tuning);

/* Under LIMIT_HEAT: from 0, cold, to 1, overheated. Otherwise 0. */
float weapon_heat(WeaponId weapon, WeaponState state, const Tuning *tuning);

/* Under LIMIT_STOCK: how many are in hand. The fraction is how far the next has refilled. */
float weapon_stock(WeaponId weapon, WeaponState state, const Tuning *tuning);

/* How long a swing lasts. Zero for what is not STYLE_MELEE. */
int weapon_swing_ticks(WeaponId weapon, const Tuning *tuning);
