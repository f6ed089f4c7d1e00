#include "client/render/weapon_look.h"
#include "client/render/palette.h"

#define COOLDOWN_SHOWN_S 0.5F
#define STRAINED_HEAT 0.6F

#define ICON_OF(NAME, name, ...) icon_##name,
static Icon *const icons[WEAPON_COUNT] = {WEAPON_TABLE(ICON_OF)};

WeaponLook weapon_look(WeaponId weapon)
{
    const Color colors[] = {[BOT_USE_NONE] = PALETTE_TEXT,
                            [BOT_USE_RANGED] = PALETTE_ACCENT,
                            [BOT_USE_MELEE] = PALETTE_TEXT,
                            [BOT_USE_EXPLOSIVE] = PALETTE_FIRE,
                            [BOT_USE_LURE] = PALETTE_DECOY};
    return (WeaponLook){(unsigned)weapon < WEAPON_COUNT ? icons[weapon] : icon_star,
                        colors[weapon_info(weapon)->bot_use]};
}

Gauge weapon_gauge(WeaponId weapon, WeaponState state, const Tuning *tuning)
{
    const WeaponInfo *info = weapon_info(weapon);
    if (info->limit == LIMIT_HEAT) {
        const float heat = weapon_heat(weapon, state, tuning);
        return (Gauge){1, 1 - heat, !state.locked, state.locked || heat > STRAINED_HEAT};
    }
    if (info->limit == LIMIT_STOCK) {
        const float stock = weapon_stock(weapon, state, tuning);
        return (Gauge){(int)tunable_value(info->capacity, tuning), stock, .ready = stock >= 1};
    }
    const float waiting = (float)state.cooldown_ticks / (COOLDOWN_SHOWN_S * TICK_HZ);
    return (Gauge){1, 1 - waiting, .ready = state.cooldown_ticks == 0};
}
