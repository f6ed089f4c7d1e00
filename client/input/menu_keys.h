/* The few fixed buttons that work every menu, from the keyboard or a gamepad. */
#pragma once

#include "client/platform/events.h"

typedef enum {
    MENU_KEY_NONE,
    MENU_KEY_UP,
    MENU_KEY_DOWN,
    MENU_KEY_LEFT,
    MENU_KEY_RIGHT,
    MENU_KEY_CHOOSE,
    MENU_KEY_BACK,
} MenuKey;

/* A keyboard repeats by itself; this makes a gamepad do the same. All zero is at rest. */
typedef struct {
    MenuKey held;
    int tilts[2]; /* Of the left stick's two axes: -1, 0 or 1. */
    float until_repeat_s;
} MenuKeys;

MenuKey menu_keys_read(MenuKeys *keys, const PlatformEvent *event);

/* Call once a frame. Returns a held direction each time that it repeats. */
MenuKey menu_keys_repeat(MenuKeys *keys, float elapsed_s);

/* Escape or Start. During play the gamepad's other buttons are taken. */
bool menu_keys_open_menu(const PlatformEvent *event);
