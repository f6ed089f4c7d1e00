/* Which control the first-round hints are teaching. Each gives way once it is tried, or ignored. */
#pragma once

#include "client/render/aim.h"
#include "shared/game/view.h"

typedef enum {
    HINT_MOVE,
    HINT_SNEAK,
    HINT_DECOY,
    HINT_SWORD,
    HINT_GRENADE,
    HINT_BLASTER,
    HINT_PING,
    HINT_SCOREBOARD,
    HINT_NONE
} Hint;

/* All zero starts at the first hint. */
typedef struct {
    Hint hint;
    float shown_s;
    unsigned tried; /* A bit for each Hint. */
    bool has_played;
} HintProgress;

void hint_progress_update(HintProgress *hints, const View *view, Aim aim, float elapsed_s);
