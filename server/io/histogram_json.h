/* A whole histogram as JSON, so that a reader can add or subtract two, as it cannot percentiles. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "shared/platform/histogram.h"

/* {"sum", "max", "buckets": [[INDEX, COUNT], ...]}, without the empty buckets. */
json_t *histogram_json_make(const Histogram *histogram);

/* False for anything else, NULL included. */
bool histogram_json_read(const json_t *json, Histogram *histogram);
