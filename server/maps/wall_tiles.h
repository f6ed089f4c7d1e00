/* The walls of a map's tile layers, and warnings of what else a tile would seem to do. */
#pragma once

#include "server/maps/tile_layer.h"

void wall_tiles_paint(Reader *reader, TileGrid *tiles, Tilesets *tilesets, const Layers *layers);

/* A wall wins over a low wall, whatever the order of the layers. Any cell may be named. */
static inline void wall_tiles_raise(TileGrid *tiles, int x, int y, Tile tile)
{
    if (tile_grid_at(tiles, x, y) < tile) {
        tile_grid_set(tiles, x, y, tile);
    }
}
