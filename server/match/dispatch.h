/* What each client is sent of the world, all of it through the fog. */
#pragma once

#include "server/match/match_state.h"

/* After a step: the events and the snapshot of the newest frame. */
void dispatch_tick(Match *match);

/* While paused: one reliable snapshot for whoever has none of the present tick. */
void dispatch_stills(Match *match);

/* Ends a poll or a tick: news, map pieces, and the messages that are due. */
void dispatch_flush(Match *match);
