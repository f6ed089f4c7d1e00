/* Changes of map and mode in a match that has no worker, and so makes them on the spot. */
#pragma once

#include "server/match/match.h"

static inline void note_success(void *succeeded, const Error *failure)
{
    *(bool *)succeeded = failure == NULL;
}

static inline bool change_stage(Match *match, Stage stage)
{
    bool succeeded = false;
    match_change_stage(match, &stage, (Completion){&succeeded, note_success});
    return succeeded;
}

static inline bool change_mode(Match *match, ModeId mode)
{
    bool succeeded = false;
    match_change_mode(match, mode, (Completion){&succeeded, note_success});
    return succeeded;
}
