/* How each weapon is shown. */
#pragma once

#include "client/render/icon.h"
#include "shared/game/tuning.h"
#include "shared/game/weapon.h"

/* In `parts` equal pieces, of which `filled` are full. */
typedef struct {
    int parts;
    float filled;
    bool ready;
    bool strained; /* Nearly too hot, or too hot. */
} Gauge;

typedef struct {
    Icon *icon;
    Color color;

} WeaponLook;

/* Takes any number. */
WeaponLook weapon_look(WeaponId weapon);

Gauge weapon_gauge(WeaponId weapon, WeaponState state, const Tuning *tuning);
