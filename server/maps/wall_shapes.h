/* The walls that an object on a layer of walls makes. A cell is a wall if its centre lies in the
 * shape. A line, or a part of a shape so thin that it could slip between centres, also makes a
 * wall of the cells that it passes through. */
#pragma once

#include "server/maps/figure.h"
#include "server/maps/layers.h"

void wall_shapes_paint(Reader *reader, TileGrid *tiles, const Layer *layer, const Figure *figure);
