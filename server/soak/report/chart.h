/* Line charts of a series, as inline SVG. */
#pragma once

#include <stdio.h>

#include "server/soak/report/series.h"

/* Tick time, bytes, memory and prediction error, leaving out any that was not measured. */
void charts_write(const Series *series, FILE *out);
