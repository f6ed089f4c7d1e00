#include "client/render/weapon_look.h"

#include "client/render/palette.h"
#include "shared/game/weapon_geometry.h"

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

static Color color_of(WeaponId weapon)
{
    switch (weapon) {
    case WEAPON_BLASTER:
        return PALETTE_ACCENT;
    case WEAPON_GRENADE:
        return PALETTE_FIRE;
    case WEAPON_DECOY:
        return PALETTE_DECOY;
    default:
        return PALETTE_TEXT;
    }
}

#define ICON_OF(NAME, name, icon, ...) icon,
static Icon *const icons[WEAPON_COUNT] = {WEAPONS(ICON_OF)};

WeaponLook weapon_look(WeaponId weapon)
{
    return (WeaponLook){
        .icon = (unsigned)weapon < WEAPON_COUNT ? icons[weapon] : icon_star,
        .color = color_of(weapon),
        .gauge = weapon == WEAPON_BLASTER   ? gauge_of_heat
                 : weapon_is_thrown(weapon) ? gauge_of_stock
                                            : gauge_of_cooldown,
    };
}
