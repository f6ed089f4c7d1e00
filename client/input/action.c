#include "client/input/action.h"

#define ACTION_ROW(NAME, key, caption) [ACTION_##NAME] = {key, caption},
#define WEAPON_ROW(NAME, name, ...) [ACTION_##NAME] = {NULL, "Use the " #name},

static const struct {
    const char *key;
    const char *caption;
} rows[ACTION_COUNT] = {MOVING_ACTIONS(ACTION_ROW) WEAPON_TABLE(WEAPON_ROW)
                            OTHER_ACTIONS(ACTION_ROW)};

const char *action_key(Action action)
{
    const WeaponId weapon = action_weapon(action);
    return weapon != WEAPON_NONE ? weapon_binding(weapon) : rows[action].key;
}

const char *action_caption(Action action)
{
    return rows[action].caption;
}
