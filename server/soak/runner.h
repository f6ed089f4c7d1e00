/* Drives the clock of a soak: one run on real sockets, one on a simulated clock and network, or a
 * sweep of those on every core. SIGINT, SIGTERM and --budget cut it short. */
#pragma once

#include "server/soak/outputs.h"
#include "server/soak/results.h"
#include "server/soak/scenario.h"

/* False if a server, a match or the bots' sockets cannot be had. `folder` may be NULL. */
bool runner_run(const SoakSettings *settings, OutFolder *folder, Results *results, Error *error);
