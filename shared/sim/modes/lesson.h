/* The range's first heist, in which a mistake costs only the way back to a checkpoint. */
#pragma once

#include "shared/sim/core/state.h"

void lesson_step(World *world);
