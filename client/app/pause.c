#include "client/app/pause.h"

#include <stddef.h>

const char *pause_follow_menu(Pause *pause, bool alone_in_menu, bool server_is_paused)
{
    if (*pause == PAUSE_HELD_BY_MENU) {
        *pause = alone_in_menu ? PAUSE_HELD_BY_MENU : PAUSE_LIFTING;
        return alone_in_menu ? NULL : "resume";
    }
    if (alone_in_menu && !pause_is_on_purpose(*pause, server_is_paused)) {
        *pause = PAUSE_HELD_BY_MENU;
        return "pause";
    }
    if (!server_is_paused) {
        *pause = PAUSE_NOT_THE_MENUS;
    }
    return NULL;
}

const char *pause_switch(Pause *pause, bool on)
{
    /* Switched off, the pause passes to the menu, which lifts it unless the host is alone. */
    *pause = on ? PAUSE_NOT_THE_MENUS : PAUSE_HELD_BY_MENU;
    return on ? "pause" : NULL;
}
