#include "client/input/menu_keys.h"

#include <stdlib.h>

#define FIRST_REPEAT_S 0.4F
#define REPEAT_S 0.09F

/* The gap between the two keeps a trembling stick from stepping twice. */
enum { STICK_PUSHED = 20000, STICK_CENTRED = 12000 };

static MenuKey from_keyboard(const SDL_KeyboardEvent *event)
{
    switch (event->keysym.sym) {
    case SDLK_UP:
        return MENU_KEY_UP;
    case SDLK_DOWN:
        return MENU_KEY_DOWN;
    case SDLK_TAB:
        return event->keysym.mod & KMOD_SHIFT ? MENU_KEY_UP : MENU_KEY_DOWN;
    case SDLK_LEFT:
        return MENU_KEY_LEFT;
    case SDLK_RIGHT:
        return MENU_KEY_RIGHT;
    case SDLK_RETURN:
    case SDLK_KP_ENTER:
        return event->repeat ? MENU_KEY_NONE : MENU_KEY_CHOOSE;
    case SDLK_ESCAPE:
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
    case SDL_CONTROLLER_BUTTON_DPAD_UP:
        return hold(keys, MENU_KEY_UP);
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN:
        return hold(keys, MENU_KEY_DOWN);
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT:
        return hold(keys, MENU_KEY_LEFT);
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT:
        return hold(keys, MENU_KEY_RIGHT);
    case SDL_CONTROLLER_BUTTON_A:
        return MENU_KEY_CHOOSE;
    case SDL_CONTROLLER_BUTTON_B:
    case SDL_CONTROLLER_BUTTON_START:
        return MENU_KEY_BACK;
    default:
        return MENU_KEY_NONE;
    }
}

static MenuKey from_stick(MenuKeys *keys, const SDL_ControllerAxisEvent *event)
{
    static const MenuKey directions[2][2] = {{MENU_KEY_LEFT, MENU_KEY_RIGHT},
                                             {MENU_KEY_UP, MENU_KEY_DOWN}};
    if (event->axis > SDL_CONTROLLER_AXIS_LEFTY) {
        return MENU_KEY_NONE;
    }
    int *tilt = &keys->tilts[event->axis];
    int way = event->value > 0 ? 1 : -1;
    if (abs(event->value) > STICK_PUSHED && *tilt != way) {
        *tilt = way;
        return hold(keys, directions[event->axis][way > 0]);
    }
    if (abs(event->value) < STICK_CENTRED && *tilt != 0) {
        *tilt = 0;
        keys->held = MENU_KEY_NONE;
    }
    return MENU_KEY_NONE;
}

MenuKey menu_keys_read(MenuKeys *keys, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
        return from_keyboard(&event->key);
    case SDL_CONTROLLERBUTTONDOWN:
        return from_pad_button(keys, event->cbutton.button);
    case SDL_CONTROLLERAXISMOTION:
        return from_stick(keys, &event->caxis);
    case SDL_CONTROLLERBUTTONUP:
    case SDL_CONTROLLERDEVICEREMOVED:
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

bool menu_keys_open_menu(const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        return event->cbutton.button == SDL_CONTROLLER_BUTTON_START;
    }
    return event->type == SDL_KEYDOWN && from_keyboard(&event->key) == MENU_KEY_BACK;
}
