/* The verdict as JUnit XML: a case for each violation and skipped check, or one that passes. */
#pragma once

#include <jansson.h>

#include "server/soak/results.h"
#include "shared/base/error.h"

bool junit_report_write(const char *path, const json_t *report, const Results *results,
                        Error *error);
