/* --venue: one address for many matches. It asks each match in a file how it is, lists them on a
 * page, and refers the game's own list of matches to them. */
#pragma once

#include "server/config/options.h"

/* Until it is told to stop. Returns the exit status. */
int venue_run(const ServerSettings *settings);
