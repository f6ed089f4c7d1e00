#include "shared/game/weapon.h"

#include "shared/game/units.h"
#include "shared/math/scalar.h"

#define INFO(NAME, word, ...) {.name = #word, __VA_ARGS__},
static const WeaponInfo infos[WEAPON_COUNT] = {WEAPON_TABLE(INFO)};

const WeaponInfo *weapon_info(WeaponId weapon)
{
    static const WeaponInfo none = {.name = "none", .help = ""};
    return (unsigned)weapon < WEAPON_COUNT ? &infos[weapon] : &none;
}

const char *weapon_name(WeaponId weapon)
{
    return weapon_info(weapon)->name;
}

const char *weapon_help(WeaponId weapon)
{
    return weapon_info(weapon)->help;
}

const char *weapon_binding(WeaponId weapon)
{
    const WeaponInfo *info = weapon_info(weapon);
    return info->binding != NULL ? info->binding : info->name;
}

bool weapon_is_thrown(WeaponId weapon)
{
    return weapon_info(weapon)->style == STYLE_THROWN;
}

static int ticks_of(Tunable seconds, const Tuning *tuning)
{
    return ticks_from_seconds(tunable_value(seconds, tuning));
}

int weapon_swing_ticks(WeaponId weapon, const Tuning *tuning)
{
    const WeaponInfo *info = weapon_info(weapon);
    return info->style == STYLE_MELEE ? max_int(ticks_of(info->swing_s, tuning), 2) : 0;
}

bool weapon_spend(WeaponId weapon, WeaponState *state, const Tuning *tuning)
{
    if (state->cooldown_ticks != 0 || state->locked) {
        return false;
    }
    const WeaponInfo *info = weapon_info(weapon);
    const int cost = ticks_of(info->cost_s, tuning);
    if (info->limit == LIMIT_HEAT) {
        const int most = ticks_of(info->capacity, tuning);
        state->spent_ticks = min_int(min_int(state->spent_ticks, most) + cost, most);
        state->locked = state->spent_ticks == most;
    } else if (info->limit == LIMIT_STOCK) {
        if (state->spent_ticks > ((int)tunable_value(info->capacity, tuning) - 1) * cost) {
            return false;
        }
        state->spent_ticks += cost;
    }
    state->cooldown_ticks =
        max_int(ticks_of(info->interval_s, tuning), weapon_swing_ticks(weapon, tuning));
    return true;
}

float weapon_heat(WeaponId weapon, WeaponState state, const Tuning *tuning)
{
    const WeaponInfo *info = weapon_info(weapon);
    if (info->limit != LIMIT_HEAT) {
        return 0;
    }
    return clampf((float)state.spent_ticks * TICK_S / tunable_value(info->capacity, tuning), 0, 1);
}

float weapon_stock(WeaponId weapon, WeaponState state, const Tuning *tuning)
{
    const WeaponInfo *info = weapon_info(weapon);
    if (info->limit != LIMIT_STOCK) {
        return 0;
    }
    const float missing = (float)state.spent_ticks / (float)ticks_of(info->cost_s, tuning);
    return maxf(floorf(tunable_value(info->capacity, tuning)) - missing, 0);
}
