/* The LAN's matches, and an address to type for one that is not among them. */
#pragma once

#include "client/app/app.h"

void browser_screen_open(App *app);
