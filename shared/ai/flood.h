/* A breadth-first flood from a goal, over as much of the map as it takes. It knows no costs and
 * keeps two bits a tile, so it can see the way out of a dead end that is too large for A*. */
#pragma once

#include <stdint.h>

#include "shared/physics/terrain.h"

typedef struct Flood Flood;

Flood *flood_create(void);
void flood_destroy(Flood *flood);

/* Forgets the last flood, and makes room for one over that terrain. */
void flood_prepare(Flood *flood, const Terrain *terrain);

/* Spreads from the goal until it meets the body, which is at most 1 m in radius. False if it never
 * does. It goes on from the last flood if that had the same goal and ground. The work is taken off
 * `budget`, in tiles of A*. Allocates only if the terrain is not the one prepared for. */
bool flood_reach(Flood *flood, const Terrain *terrain, Circle body, Vec2 goal, int64_t *budget);

/* After it has met the body: the place so many tiles along a shortest way, or that way's end. */
Vec2 flood_waypoint(const Flood *flood, int tiles);
