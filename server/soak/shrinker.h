/* Finds the fewest bots, the fewest faults and the shortest time that break the same invariant. */
#pragma once

#include <stdio.h>

#include "server/soak/virtual_run.h"

typedef TrialOutcome TrialRunner(const Scenario *scenario, const Trial *trial);

/* Adds `shrunk` to results that have a violation which repeats. The folder may be NULL. */
void shrinker_run(const SoakSettings *settings, TrialRunner *run, OutFolder *folder,
                  Results *results);

/* Prints nothing for a report without it. */
void shrinker_print(const json_t *report, FILE *out);
