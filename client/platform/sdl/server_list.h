/* `sightline --list`: the browser, for a terminal or a script. */
#pragma once

#include "client/platform/sdl/options.h"

/* Returns the exit status. Finding no server is not a failure. */
int server_list_print(const Options *options);
