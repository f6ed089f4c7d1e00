/* Drives a match from a libuv loop: 60 ticks a second while it is played, and nothing but answers
 * to datagrams while it is paused or empty. It notices the change by itself. */
#pragma once

#include <uv.h>

#include "server/match/match.h"
#include "shared/platform/histogram.h"

typedef struct {
    Histogram tick_us;     /* The work of a tick: input, simulation and snapshots. */
    Histogram lateness_us; /* From a tick's deadline to its start. */
    uint64_t skipped_ticks;
} TickTimes;

typedef struct Ticker Ticker;

/* `web`, a web listener, may be NULL. */
Ticker *ticker_create(uv_loop_t *loop, Match *match, Transport *udp, Transport *web);

/* Call it once the loop's handles are closed. Accepts NULL. */
void ticker_destroy(Ticker *ticker);

/* Runs one tick now, outside the cadence. */
void ticker_step(Ticker *ticker);

const TickTimes *ticker_times(const Ticker *ticker);
