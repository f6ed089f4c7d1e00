/* Turns the tiles and shapes on a Tiled map's wall layers into walls. */
#pragma once

#include "server/maps/tiled/layers.h"
#include "server/maps/tiled/object_shape.h"

/* It also warns of what else a tile would seem to do. */
void wall_tiles_paint(TiledReader *reader, TileGrid *tiles, Tilesets *tilesets,
                      const Layers *layers);

/* A cell is a wall if its centre lies in the shape. A line, or a part of a shape so thin that it
 * could slip between centres, also makes a wall of the cells that it passes through. */
void wall_shapes_paint(TiledReader *reader, TileGrid *tiles, const Layer *layer,
                       const ObjectShape *shape);
