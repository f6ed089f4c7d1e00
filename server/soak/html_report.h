/* The report, as one HTML page that loads nothing and runs no script. */
#pragma once

#include <jansson.h>

#include "server/soak/results.h"
#include "shared/base/error.h"

bool html_report_write(const char *path, const json_t *report, const Results *results,
                       Error *error);
