/* Why the host's match stands still. The menu pauses it while the host is alone, and lifts only the
 * pause that it made. */
#pragma once

#include <stdbool.h>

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
