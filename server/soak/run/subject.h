/* The real server under test: started as a child, asked for its status, and watched for a crash or
 * a hang. */
#pragma once

#include <uv.h>

#include "protocol/transport/address.h"
#include "server/soak/plan/plan.h"
#include "server/soak/report/results.h"
#include "server/soak/run/out_folder.h"

typedef struct Subject Subject;

/* Turns the loop until the server answers. NULL, with its last words, if it does not. */
Subject *subject_start(uv_loop_t *loop, const Plan *plan, const RunFiles *files, Results *results,
                       Error *error);

/* Takes its last figures and violations, and sees that it quits cleanly. */
void subject_finish(Subject *subject);

Address subject_address(const Subject *subject);

/* Call often. Memory is counted from when the bots have `settled`. False once the server has
 * crashed or hung, which is a violation. */
bool subject_watch(Subject *subject, bool settled);
