/* The list of recordings, and the player. */
#pragma once

#include "client/app/app.h"

void recordings_screen_open(App *app);
bool replay_screen_open(App *app, const char *path, Error *error);
