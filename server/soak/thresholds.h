/* --max and --min: limits on any number in the report, named by its path, as in tick_us.p99. */
#pragma once

#include "server/soak/results.h"
#include "server/soak/scenario.h"

/* Whether each is well formed, and names a number that a run of this scenario can measure. */
bool thresholds_check(const Scenario *scenario, Error *error);

/* Adds a violation for each figure that is beyond its threshold, or was not measured. */
void thresholds_apply(const SoakSettings *settings, Results *results);

/* Keeps only those on a ramp's capacity, or only the others. */
void thresholds_keep(OptionList *texts, bool of_capacity);
