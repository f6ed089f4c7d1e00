/* Whether the server's memory grew over a run, once it had warmed up. */
#pragma once

#include "server/soak/report/findings.h"
#include "server/soak/report/series.h"

enum {
    GROWTH_WARM_UP_S = 300,
    GROWTH_RUN_MIN_S = 360,
};

/* The first sample after the warm-up. NULL if the run is too short to be judged. */
const SeriesSample *growth_baseline(const Series *series);

/* It is a violation for resident memory or the heap to grow by a quarter and by 4 MiB, and for the
 * heap to climb steadily, by much less. */
void growth_check(const Series *series, Findings *findings);
