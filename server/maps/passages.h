/* Narrow places between walls that spoil a map even where there is another way round. */
#pragma once

#include "shared/game/map/map.h"

/* Whether a leg is drawn over open floor, but through a gap that the creature does not fit. */
bool passage_pinches_route(const Map *map, const MapObject *creature, Vec2 *gap);

/* Whether the obstacle at that place is in a doorway, and no player fits past. If so, `sides` are
 * the floor before it and behind it. */
bool passage_is_plugged(const Terrain *terrain, Vec2 place, Vec2 sides[2]);
