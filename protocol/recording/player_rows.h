/* Every player's OwnState on one tick, as a frame with a row for each taken seat, so that it is
 * coded as entities are. */
#pragma once

#include "protocol/snapshot/frame.h"

void player_rows_capture(Frame *rows, const World *world);

/* With the pawn standing where the view has its body. All zero for a seat that has no row. */
OwnState player_rows_own_state(const Frame *rows, int seat, const View *view);
