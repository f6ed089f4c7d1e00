/* Decides when to tell the host that ticks are being skipped, and sums up how many. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { OVERLOAD_REPORT_INTERVAL_S = 10 };

typedef struct {
    uint64_t due_ticks;
    uint64_t skipped_ticks;
} Shortfall;

/* All zero is a server that has kept up. */
typedef struct {
    Shortfall unreported;
    uint64_t quiet_ticks;
} Overload;

/* Notes one tick that ran, and those that were skipped with it. True when a report is due. */
bool overload_note(Overload *overload, uint64_t skipped_ticks, Shortfall *report);
