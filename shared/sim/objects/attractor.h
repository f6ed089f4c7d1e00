/* A point that pulls on things in flight. */
#pragma once

#include "shared/sim/core/world_state.h"

/* Lists them for this tick's flights. */
void attractors_gather(World *world);
