/* Asks a new player what to call them. */
#pragma once

#include "client/app/app.h"

/* Calls `then` once there is a name, which may be at once. */
void name_screen_ask_once(App *app, void (*then)(App *app));
