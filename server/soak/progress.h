/* The line that shows how far a soak has got, on a terminal only. */
#pragma once

#include "server/soak/results.h"

typedef struct {
    bool shown;
    uint64_t next_ns;
} Progress;

Progress progress_make(void);

/* Redraws a few times a second, however often it is called. Accepts a NULL `progress`. */
void progress_show(Progress *progress, const Results *results);
void progress_clear(const Progress *progress);
