/* What thrown weapons share. The previews of a throw are in weapon_geometry.h. */
#pragma once

#include "shared/sim/core/world_state.h"

/* NULL if the world is full. */
Entity *throw_launch(World *world, const Entity *thrower, WeaponId weapon, Input input);
