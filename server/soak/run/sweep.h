/* Many virtual runs, one for each seed, on every core. */
#pragma once

#include "server/soak/plan/settings.h"
#include "server/soak/run/out_folder.h"
#include "server/soak/run/progress.h"

/* False if one of the matches cannot be started. */
bool sweep_run(const Settings *settings, OutFolder *folder, Results *results, Progress *progress,
               Error *error);
