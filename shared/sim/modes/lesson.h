/* The range's opening lesson: sneak, decoy, backstab, steal, leave. */
#pragma once

#include "shared/sim/core/world_state.h"

/* Moves each player on by what they did on this tick. */
void lesson_step(World *world);
