#include "client/input/menu_keys.h"

#include <math.h>

#define FIRST_REPEAT_S 0.4F
#define REPEAT_S 0.09F

/* The gap between the two keeps a trembling stick from stepping twice. */
#define STICK_PUSHED 0.61F
#define STICK_CENTRED 0.366F

static MenuKey from_keyboard(const PlatformEvent *event)
{
    switch (platform_event_symbol(event)) {
    case KEY_UP:
        return MENU_KEY_UP;
    case KEY_DOWN:
        return MENU_KEY_DOWN;
    case KEY_TAB:
        return event->shift ? MENU_KEY_UP : MENU_KEY_DOWN;
    case KEY_LEFT:
        return MENU_KEY_LEFT;
    case KEY_RIGHT:
        return MENU_KEY_RIGHT;
    case KEY_RETURN:
    case KEY_KEYPAD_ENTER:
        return event->repeat ? MENU_KEY_NONE : MENU_KEY_CHOOSE;
    case KEY_ESCAPE:
        return event->repeat ? MENU_KEY_NONE : MENU_KEY_BACK;
    default:
        return MENU_KEY_NONE;
    }
}

static MenuKey hold(MenuKeys *keys, MenuKey direction)
{
    keys->held = direction;
    keys->until_repeat_s = FIRST_REPEAT_S;
    return direction;
}

static MenuKey from_pad_button(MenuKeys *keys, int button)
{
    switch (button) {
    case PAD_UP:
        return hold(keys, MENU_KEY_UP);
    case PAD_DOWN:
        return hold(keys, MENU_KEY_DOWN);
    case PAD_LEFT:
        return hold(keys, MENU_KEY_LEFT);
    case PAD_RIGHT:
        return hold(keys, MENU_KEY_RIGHT);
    case PAD_A:
        return MENU_KEY_CHOOSE;
    case PAD_B:
    case PAD_START:
        return MENU_KEY_BACK;
    default:
        return MENU_KEY_NONE;
    }
}

static MenuKey from_stick(MenuKeys *keys, const PlatformEvent *event)
{
    static const MenuKey directions[2][2] = {{MENU_KEY_LEFT, MENU_KEY_RIGHT},
                                             {MENU_KEY_UP, MENU_KEY_DOWN}};
    if (event->code > PAD_LEFT_Y) {
        return MENU_KEY_NONE;
    }
    int *tilt = &keys->tilts[event->code];
    int way = event->tilt > 0 ? 1 : -1;
    if (fabsf(event->tilt) > STICK_PUSHED && *tilt != way) {
        *tilt = way;
        return hold(keys, directions[event->code][way > 0]);
    }
    if (fabsf(event->tilt) < STICK_CENTRED && *tilt != 0) {
        *tilt = 0;
        keys->held = MENU_KEY_NONE;
    }
    return MENU_KEY_NONE;
}

MenuKey menu_keys_read(MenuKeys *keys, const PlatformEvent *event)
{
    switch (event->kind) {
    case PLATFORM_KEY:
        return from_keyboard(event);
    case PLATFORM_PAD_BUTTON:
        return event->down ? from_pad_button(keys, event->code) : hold(keys, MENU_KEY_NONE);
    case PLATFORM_PAD_AXIS:
        return from_stick(keys, event);
    case PLATFORM_PAD_REMOVED:
        return hold(keys, MENU_KEY_NONE);
    default:
        return MENU_KEY_NONE;
    }
}

MenuKey menu_keys_repeat(MenuKeys *keys, float elapsed_s)
{
    if (keys->held == MENU_KEY_NONE) {
        return MENU_KEY_NONE;
    }
    keys->until_repeat_s -= elapsed_s;
    if (keys->until_repeat_s > 0) {
        return MENU_KEY_NONE;
    }
    keys->until_repeat_s = REPEAT_S;
    return keys->held;
}

bool menu_keys_open_menu(const PlatformEvent *event)
{
    return platform_event_presses(event, PLATFORM_PAD_BUTTON, PAD_START) ||
           from_keyboard(event) == MENU_KEY_BACK;
}
