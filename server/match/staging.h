/* Putting a map and a mode into play, at the start, between rounds and at the host's word. */
#pragma once

#include "server/match/match_state.h"

/* Makes the world, on the host's first choice. */
bool staging_open(Match *match, Error *error);

/* After each step: opens the ballot with the results, and starts the next round once they end. */
void staging_follow_round(Match *match);
