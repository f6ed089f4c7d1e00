/* From the choice of a match to its first picture: starting our server, connecting, asking for
 * a password, and downloading. */
#pragma once

#include "client/app/app.h"

void joining_screen_open(App *app, const JoinPlan *plan);

/* Starts a server with these flags and the plan's password, and joins it. */
void joining_screen_host(App *app, const JoinPlan *plan, const char *const *flags, int flag_count);

bool joining_screen_shows(const App *app);
