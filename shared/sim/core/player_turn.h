/* A player's turn within a tick: moving, being heard, healing and using weapons. */
#pragma once

#include "shared/sim/core/world_state.h"

/* Gives each seat's input to its body, and brings back the dead whose time has come. */
void players_take_turns(World *world, const Input *inputs);
