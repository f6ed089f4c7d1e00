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
    const char *tip; /* Shown in place of the hint, unless NULL. */
    float tip_s;
} HintProgress;

void hint_progress_update(HintProgress *hints, const View *view, Aim aim, float elapsed_s);

/* Gives a tip for the first thing within `sight` that `seen` lacks the bit of, and sets that bit.
 */
void hint_progress_find_tip(HintProgress *hints, const View *view, Box sight, int *seen,
                            float elapsed_s);
