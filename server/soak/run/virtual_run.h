/* One run in this process: the server's core and the bots, on a simulated clock and network. */
#pragma once

#include "server/soak/plan/plan.h"
#include "server/soak/run/out_folder.h"
#include "server/soak/run/progress.h"

/* False if the match cannot be started. `progress` may be NULL. */
bool virtual_run(const Plan *plan, const OutPath *recording, Results *results, Progress *progress,
                 Error *error);
