/* Each player's progress through the mode's list of objectives, if it has one. */
#pragma once

#include "shared/sim/core/world_state.h"

/* Passes that objective and all before it, so nobody is left behind by their own cleverness. */
void objective_pass(World *world, int seat, int step);

/* Passes the objectives that this tick's events fulfil. */
void objectives_follow_events(World *world);
