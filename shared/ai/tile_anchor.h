/* Where a body stands when a path takes it through a tile. */
#pragma once

#include "shared/physics/terrain.h"

#define STAND_ELBOW_ROOM_M 0.09F

/* Whether such a body stands at the very centre of any clear tile. */
static inline bool stand_fits_tile(float radius_m)
{
    return radius_m + STAND_ELBOW_ROOM_M < 0.5F;
}

/* Standing off-centre is what lets a wide body use a corridor two tiles wide, and any body use a
 * gap between crates that does not line up with the tiles. False if it fits nowhere near. */
static inline bool stand_find(const Terrain *terrain, Circle wanted, Vec2 *stand)
{
    Circle body = {wanted.centre, wanted.radius + STAND_ELBOW_ROOM_M};
    if (!terrain_push_out(terrain, &body)) {
        body.radius = wanted.radius;
        if (!terrain_push_out(terrain, &body)) {
            return false;
        }
    }
    *stand = body.centre;
    return vec2_within(body.centre, wanted.centre, 0.75F);
}
