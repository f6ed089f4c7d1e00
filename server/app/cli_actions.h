/* What the program can do instead of hosting: --send, --print-tuning and the checks. */
#pragma once

#include "server/config/settings.h"

/* The status to exit with, or PROGRAM_CONTINUE if none was asked for. */
int actions_run(const ServerSettings *settings);
