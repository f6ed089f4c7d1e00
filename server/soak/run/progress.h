/* One line on a terminal that shows how a soak is going. Elsewhere it prints nothing. */
#pragma once

#include "server/soak/report/results.h"

typedef struct {
    bool shown;
    uint64_t next_ns;
} Progress;

Progress progress_make(void);

/* Redraws a few times a second, however often it is called. Accepts a NULL `progress`. */
void progress_show(Progress *progress, const Results *results);

void progress_clear(const Progress *progress);
