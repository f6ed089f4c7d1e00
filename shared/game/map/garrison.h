/* The creatures of a generated map. None is placed where it would ever see a spawn that the map
 * has by then. Both functions return how many creatures they placed. */
#pragma once

#include "shared/game/map/plan.h"
#include "shared/game/tuning.h"

/* A mixed cast with at most one post to a room, the heist's rooms first. It has no more than
 * `enemies` creatures; with MAP_ENEMIES_TO_SUIT, some of them wait for a larger crew. */
int garrison_post_patrols(Plan *plan, const Tuning *tuning, int enemies);

/* Up to `count` more, spread evenly on short beats. */
int garrison_post_crowd(Plan *plan, const Tuning *tuning, int count);
