/* Follows the rounds of a match through all the bots' views, counting each once. */
#pragma once

#include "server/soak/report/results.h"

/* All zero is a fresh one. */
typedef struct {
    Tick play_start_tick; /* 0 between rounds. */
    Tick last_end_tick;
    Tick overdue_tick;       /* The last clock that was reported as not kept. */
    bool missed_first_start; /* Of the rounds that were counted. */
} RoundWatch;

void round_watch_update(RoundWatch *watch, const View *view, Results *results);
