/* The menu over a match. The host's rows are console commands to their own server. */
#pragma once

#include "client/app/app.h"

/* `view` is the match as last drawn, or NULL. */
void pause_screen_open(App *app, const View *view);

bool pause_screen_shows(const App *app);

/* Leaves the match for the main menu or the desktop. A host with guests is warned first. */
void leave_screen_open(App *app, bool quits);
