#include "client/input/action.h"

#define ACTION_ROW(NAME, key, caption) {key, caption},
#define WEAPON_ROW(NAME, name, icon, key, caption, help) {key, caption},
static const struct {
    const char *key;
    const char *caption;
} rows[ACTION_COUNT] = {MOVING_ACTIONS(ACTION_ROW) WEAPONS(WEAPON_ROW) OTHER_ACTIONS(ACTION_ROW)};

const char *action_key(Action action)
{
    return rows[action].key;
}

const char *action_caption(Action action)
{
    return rows[action].caption;
}
