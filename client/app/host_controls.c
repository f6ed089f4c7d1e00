#include "client/app/host_controls.h"

#include <string.h>

#include "shared/math/scalar.h"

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

void guest_list_follow(GuestList *shown, const GuestList *now)
{
    int rows = min_int(shown->count, GUESTS_LISTED_MAX);
    for (int row = 0; row < rows; row++) {
        shown->guests[row].has_left = true;
    }
    int unlisted = now->count;
    for (int i = 0; i < min_int(now->count, GUESTS_LISTED_MAX); i++) {
        int row = 0;
        while (row < rows && strcmp(shown->guests[row].name, now->guests[i].name) != 0) {
            row++;
        }
        if (row < GUESTS_LISTED_MAX) {
            shown->guests[row] = now->guests[i];
            rows = max_int(rows, row + 1);
            unlisted--;
        }
    }
    shown->count = rows + unlisted;
}
