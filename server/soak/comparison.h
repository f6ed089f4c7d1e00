/* --compare: how each cost has changed since an earlier report, and whether that is only noise. */
#pragma once

#include <stdio.h>

#include "server/soak/results.h"
#include "server/soak/scenario.h"

/* NULL unless it is a report of the scenario that these results are, or will be, of. */
json_t *comparison_load_base(const SoakSettings *settings, const Results *results, Error *error);

/* An array with a row for each figure that either report has. */
json_t *comparison_make(const json_t *base, const json_t *report);

/* Adds that to the results, with a violation for each regression or lost figure. */
void comparison_apply(const json_t *base, const SoakSettings *settings, Results *results);

/* Prints nothing for a report without one. */
void comparison_print(const json_t *report, FILE *out);
