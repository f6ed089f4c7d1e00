/* What thrown weapons share. The previews of a throw are in arms.h. */
#pragma once

#include "shared/sim/core/world_state.h"

bool throw_spend(WeaponState *state, const Tuning *tuning);

/* NULL if the world is full. */
Entity *throw_launch(World *world, const Entity *thrower, WeaponId weapon, Input input);
