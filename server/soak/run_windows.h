/* For each tenth of a run, its own value of every compared figure: the measure of its noise. */
#pragma once

#include <jansson.h>

#include "server/soak/results.h"

json_t *run_windows_make(const TimeSeries *series);
