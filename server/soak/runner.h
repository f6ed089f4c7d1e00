/* Drives the clock of a soak: one run on real sockets, one on a simulated clock and network, or a
 * sweep of those on every core. SIGINT, SIGTERM and --budget cut it short. */
#pragma once

#include "server/soak/outputs.h"
#include "server/soak/results.h"
#include "server/soak/scenario.h"

/* False if a server, a match or the bots' sockets cannot be had. `folder` may be NULL. */
bool runner_run(const SoakSettings *settings, OutFolder *folder, Results *results, Error *error);

/* Call it once, before any run. It handles signals and starts the budget, of which 0 is none. */
void runner_begin(double budget_s);

/* "signal", "budget", or NULL to go on. Safe on any thread. */
const char *runner_stop_cause(void);

/* One virtual run that looks for one invariant to break. */
typedef struct {
    const char *invariant;
    uint64_t deadline_ns; /* By uv_hrtime. It gives up then, and on a signal or the budget. */
    OutPath recording;    /* Empty for none. With one, it plays on to the end. */
    Tick record_from;
} Trial;

typedef struct {
    bool broke;
    uint64_t ticks; /* Of the run, when that was found. */
    Tick tick;      /* That the violation names. */
} TrialOutcome;

TrialOutcome runner_try(const Scenario *scenario, const Trial *trial);
