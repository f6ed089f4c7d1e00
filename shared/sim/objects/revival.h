/* Getting a downed teammate back on their feet, by standing beside them. */
#pragma once

#include "shared/sim/core/state.h"

void revivals_step(World *world);
