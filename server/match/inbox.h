/* Everything that clients send, checked for shape, right and rate before it is used. A bad packet
 * costs its sender the connection, and nobody else anything. */
#pragma once

#include "server/match/match_state.h"

/* Takes in all that has arrived, and dismisses clients who are past a deadline. */
void inbox_receive(Match *match);
