/* The frame loop: events, then updates, then drawing, then the wait for the next frame. */
#pragma once

#include "client/app/app.h"

/* Runs until a screen or a signal quits. Returns the exit status. */
int loop_run(App *app);
