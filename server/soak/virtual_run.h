/* One run on a simulated clock and network: the server's core and the bots, in this process. */
#pragma once

#include "server/soak/outputs.h"
#include "server/soak/progress.h"
#include "server/soak/scenario.h"

/* An empty `recording` makes none. */
bool virtual_run_play(const Scenario *scenario, const OutPath *recording, Results *results,
                      Progress *progress, Error *error);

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

TrialOutcome virtual_run_try(const Scenario *scenario, const Trial *trial);
