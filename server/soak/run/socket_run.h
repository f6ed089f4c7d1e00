/* One run in real time, on real sockets: against a server that we start, or the one at --connect.
 */
#pragma once

#include "server/soak/plan/plan.h"
#include "server/soak/run/out_folder.h"
#include "server/soak/run/progress.h"

/* False if the server or the bots' sockets cannot be had. */
bool socket_run(const Plan *plan, const RunFiles *files, Results *results, Progress *progress,
                Error *error);
