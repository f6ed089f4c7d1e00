/* The filled cells of a tile layer, finite or in chunks. A layer's offset moves it by the nearest
 * whole number of tiles. */
#pragma once

#include "server/mapload/layers.h"

/* In the file's own tiles, which may be negative. */
typedef void CellVisitor(void *context, int64_t x, int64_t y);

void tile_layer_visit(Reader *reader, const Layer *layer, CellVisitor *visit, void *context);
