/* A breadth-first flood from a goal, over as much of the map as it takes. It knows no costs and
 * keeps two bits a tile, so it can see the way out of a dead end that is too large for A*. */
#pragma once

#include "shared/physics/terrain.h"

typedef struct Flood Flood;

Flood *flood_create(void);
void flood_destroy(Flood *flood);

/* Forgets the last flood, and makes room for one over that terrain. */
void flood_prepare(Flood *flood, const Terrain *terrain);

/* For a body of at most 1 m in radius. It keeps the last flood if that had the same goal and
 * ground. False if the goal has no room. Allocates only if the terrain is not the one prepared for.
 */
bool flood_begin(Flood *flood, const Terrain *terrain, Circle body, Vec2 goal);

typedef enum { FLOOD_SPREADING, FLOOD_ARRIVED, FLOOD_NO_WAY } FloodResult;

/* Spreads until it meets the walker, or by a few thousand tiles, so that no tick waits for a map.
 */
FloodResult flood_advance(Flood *flood, Vec2 walker);

/* Once it has arrived: the place so many tiles along a shortest way, or that way's end. */
Vec2 flood_waypoint(const Flood *flood, int tiles);
