/* When ticks are due. Deadlines are absolute, so that no error builds up. */
#pragma once

#include <stdint.h>

enum { CADENCE_CATCH_UP_TICKS = 8 };

typedef struct {
    uint64_t start_ns;
    uint64_t beats; /* Deadlines passed since the start, whether ticked or skipped. */
} Cadence;

uint64_t cadence_deadline_ns(Cadence cadence);

/* Moves on from a tick that began at `now_ns`. Of the deadlines that are already overdue it keeps
 * CADENCE_CATCH_UP_TICKS at most, and returns how many it skipped. */
uint64_t cadence_advance(Cadence *cadence, uint64_t now_ns);
