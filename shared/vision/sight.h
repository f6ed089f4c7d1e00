/* Whether one point can be seen from another. */
#pragma once

#include <stdbool.h>

#include "shared/physics/terrain.h"
#include "shared/vision/cone.h"

/* No wall or crate lies between. */
bool sight_is_clear(const Terrain *terrain, Vec2 eye, Vec2 target);

/* The target stands in a bush, and the eye is further than `bush_reveal_m` from it. */
bool sight_bush_hides(const Terrain *terrain, Vec2 eye, Vec2 target, float bush_reveal_m);

/* The whole rule: inside the cone, not hidden by a bush, and with nothing between. */
static inline bool sight_sees(const Terrain *terrain, Cone cone, Vec2 target, float bush_reveal_m)
{
    return cone_contains(cone, target) &&
           !sight_bush_hides(terrain, cone.eye, target, bush_reveal_m) &&
           sight_is_clear(terrain, cone.eye, target);
}
