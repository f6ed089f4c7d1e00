/* The logic behind the host's menu: when it pauses the match, and its list of guests. */
#pragma once

#include "client/platform/hosting.h"

/* The menu pauses the match while the host is alone, and lifts only the pause that it made. */
typedef enum {
    PAUSE_NOT_THE_MENUS, /* The match runs, or someone paused it on purpose. */
    PAUSE_HELD_BY_MENU,
    PAUSE_LIFTING, /* The server has yet to say that it has resumed. */
} Pause;

/* Call once a frame. Returns the console command to send, or NULL. */
const char *pause_follow_menu(Pause *pause, bool alone_in_menu, bool server_is_paused);

/* The host's switch. Returns the console command to send, or NULL. */
const char *pause_switch(Pause *pause, bool on);

static inline bool pause_is_on_purpose(Pause pause, bool server_is_paused)
{
    return server_is_paused && pause == PAUSE_NOT_THE_MENUS;
}

/* Brings a list that is on screen up to date. Nobody changes row, so that a player who leaves does
 * not move another under the pointer. */
void guest_list_follow(GuestList *shown, const GuestList *now);
