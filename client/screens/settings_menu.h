/* The settings, and the controls of each scheme. */
#pragma once

#include "client/app/app.h"

void settings_screen_open(App *app);
