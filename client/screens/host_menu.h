/* The choices for a match of your own. */
#pragma once

#include "client/app/app.h"

void host_screen_open(App *app);
