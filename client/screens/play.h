/* The match itself, and the line of chat that is typed over it. */
#pragma once

#include "client/app/app.h"

void play_screen_open(App *app);
