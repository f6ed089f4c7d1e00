#include "client/render/weapon_look.h"

#include "client/render/palette.h"
#include "shared/game/arms.h"

#define COOLDOWN_SHOWN_S 0.5F
#define STRAINED_HEAT 0.6F

static Gauge gauge_of_cooldown(WeaponState state, const Tuning *tuning)
{
    (void)tuning;
    float waiting = (float)state.cooldown_ticks / (COOLDOWN_SHOWN_S * TICK_HZ);
    return (Gauge){1, 1 - waiting, .ready = state.cooldown_ticks == 0};
}

static Gauge gauge_of_heat(WeaponState state, const Tuning *tuning)
{
    float heat = blaster_heat(state, tuning);
    return (Gauge){1, 1 - heat, !state.locked, state.locked || heat > STRAINED_HEAT};
}

static Gauge gauge_of_stock(WeaponState state, const Tuning *tuning)
{
    float stock = throw_stock(state, tuning);
    return (Gauge){(int)tuning->throw_carried, stock, .ready = stock >= 1};
}

WeaponLook weapon_look(WeaponId weapon)
{
    const WeaponLook looks[WEAPON_COUNT] = {
        [WEAPON_BLASTER] = {ICON_BLASTER, PALETTE_ACCENT, gauge_of_heat},
        [WEAPON_SWORD] = {ICON_SWORD, PALETTE_TEXT, gauge_of_cooldown},
        [WEAPON_GRENADE] = {ICON_GRENADE, PALETTE_FIRE, gauge_of_stock},
        [WEAPON_DECOY] = {ICON_DECOY, PALETTE_DECOY, gauge_of_stock},
    };
    bool known = weapon >= 0 && weapon < WEAPON_COUNT && looks[weapon].gauge != NULL;
    return known ? looks[weapon] : (WeaponLook){ICON_STAR, PALETTE_TEXT, gauge_of_cooldown};
}
