/* What a cannon fires. It bursts where it touches, and a well stays there to bend later shots. */
#pragma once

#include "shared/game/input.h"
#include "shared/sim/core/state.h"

void shell_fire(World *world, const Entity *gunner, Input aim, ShellType type);
