/* Times each player through the challenge whose station they are in. */
#pragma once

#include "shared/sim/core/state.h"

void challenges_step(World *world);
