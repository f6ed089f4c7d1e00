/* Chooses whom a spectator's camera follows: whoever has the most going on, with no restless cuts.
 */
#pragma once

#include "shared/game/view.h"

/* All zero has not chosen yet. */
typedef struct {
    int seat;
    float shot_s;
} Director;

int director_choose(Director *director, const View *view, float elapsed_s);
