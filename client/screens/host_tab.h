/* Running the match from inside the game, as its host or with the admin password. */
#pragma once

#include "client/app/app.h"

/* What was being played when the menu opened. */
typedef struct {
    ModeId mode;
    char map[MAP_NAME_BYTES];
} Playing;

void host_tab_open(App *app, const Playing *playing);

/* For an admin only. */
void map_screen_open(App *app, const Playing *playing);
void kick_screen_open(App *app);
