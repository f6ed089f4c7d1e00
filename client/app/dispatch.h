/* Takes each event to the screen on top, and keeps that screen's form up to date. */
#pragma once

#include "client/app/app.h"

void dispatch_event(App *app, const SDL_Event *event);

/* Repeats a direction that is held on a gamepad. */
void dispatch_held_keys(App *app, float elapsed_s);

/* Releases closed screens, and describes and lays out the one on top. */
void dispatch_settle(App *app);
