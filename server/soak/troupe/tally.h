/* Counts what a bot did from the events in its own views, so that the counts mean the same
 * whether the server is in this process, a child or another machine. */
#pragma once

#include "server/soak/report/results.h"

typedef struct {
    Results *results;
    BrainId brain;
    SkillId skill;
} Tally;

void tally_deed(Tally tally, Deed deed);
void tally_view(Tally tally, const View *view);
