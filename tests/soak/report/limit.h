/* --max KEY=VALUE: a ceiling on any number in the report, named by its path, as in tick_us.p99. */
#pragma once

#include <jansson.h>

#include "shared/base/error.h"
#include "tests/soak/report/findings.h"

#define LIMIT_INVARIANT "limit_exceeded"

/* Whether the text is well formed, and names a number that a report can hold. */
bool limit_check(const char *text, Error *error);

/* Adds a finding if the report's figure exceeds the limit. False if it has no such figure. */
bool limit_apply(const char *text, const json_t *report, Findings *findings);
