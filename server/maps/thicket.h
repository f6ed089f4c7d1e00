/* A bush of any shape, as many of the round ones that the game has. Together they cover the whole
 * shape, and their leaves reach at most THICKET_FRINGE_M beyond it. */
#pragma once

#include "shared/game/map/map.h"

#define THICKET_FRINGE_M 0.6F

/* Each adds bushes like `model` to the map. False, with none added, if they would number more than
 * `*room`, which is reduced by the work done either way. The shape fits the largest map. */
bool thicket_fill(Map *map, const MapObject *model, Polygon outline, int *room);

/* A hedge along the corners, which are not joined up. */
bool thicket_line(Map *map, const MapObject *model, Polygon line, int *room);
