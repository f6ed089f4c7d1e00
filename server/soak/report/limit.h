/* --max KEY=VALUE: a ceiling on any number in the report, named by its path, as in tick_us.p99. */
#pragma once

#include "server/soak/plan/plan.h"
#include "server/soak/report/results.h"
#include "shared/base/error.h"

#define LIMIT_PREFIX "limit_" /* Of the invariants that limits break. */

/* Whether the text is well formed, and names a number that a report can hold. */
bool limit_check(const char *text, Error *error);

/* Whether a run of this plan can measure that number. */
bool limit_suits(const char *text, const Plan *plan, Error *error);

/* Adds a finding for each figure that is over its limit, or was not measured. */
void limits_apply(const Settings *settings, Results *results);
