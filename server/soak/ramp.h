/* --ramp: a run for each number of bots, until one breaks. */
#pragma once

#include <stdio.h>

#include "server/soak/outputs.h"
#include "server/soak/results.h"

typedef enum {
    STEP_HELD,
    STEP_OVERLOADED, /* Only what load explains broke. */
    STEP_FAULTY,     /* Something broke that no load excuses. */
    STEP_STARVED,    /* The bots were short of CPU, so it says nothing of the server. */
    STEP_CUT_SHORT,
} StepOutcome;

StepOutcome ramp_judge_step(const Results *step);

/* The results are those of the last step that held, with `capacity`, `limited_by` and `steps`. */
bool ramp_run(const SoakSettings *settings, OutFolder *folder, Results *results, Error *error);

/* Prints nothing for a report without steps. */
void ramp_print(const json_t *report, FILE *out);
