/* The report, as one HTML page that loads nothing and runs no script. */
#pragma once

#include <jansson.h>

#include "server/soak/report/results.h"
#include "shared/base/error.h"

bool page_write(const char *path, const json_t *report, const Results *results, Error *error);
