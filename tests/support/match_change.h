/* Changes of map and mode in a match that has no worker, and so makes them on the spot. */
#pragma once

#include "server/match/match.h"

static inline void note_success(void *succeeded, const Error *failure)
{
    *(bool *)succeeded = failure == NULL;
}

static inline bool change_map_now(Match *match, RoundSetup setup)
{
    bool succeeded = false;
    match_change_map(match, &setup, (Completion){&succeeded, note_success});
    return succeeded;
}

static inline bool change_mode_now(Match *match, ModeId mode)
{
    bool succeeded = false;
    match_change_mode(match, mode, (Completion){&succeeded, note_success});
    return succeeded;
}
