/* Whether a snapshot tells a player of a rival whom their side could not see. */
#pragma once

#include "protocol/snapshot/frame.h"

/* `truth` is the server's whole frame of the snapshot's tick. Returns the first such rival's seat,
 * or SEAT_NONE. The viewer is allowed the widest margin for lag that the fog ever gives. */
int secrecy_find_leak(const World *world, const Frame *truth, const Frame *snapshot, int seat,
                      Team team);
