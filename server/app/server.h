/* Puts the parts of a server together, runs them, and takes them apart. */
#pragma once

#include "server/config/settings.h"

/* Hosts until a signal or `quit`. Returns the status to exit with. */
int server_run(const ServerSettings *settings);
