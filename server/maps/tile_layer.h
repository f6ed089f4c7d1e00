/* The filled cells of a tile layer, finite or in chunks, where Tiled draws them. */
#pragma once

#include "server/maps/layers.h"
#include "server/maps/tilesets.h"

typedef struct {
    int64_t x, y;     /* In the file's own tiles, which may be negative. */
    bool is_off_grid; /* Offsets put it between cells, and this is the nearest. */
    bool is_oversize; /* Its picture covers other cells too. */
    const TileLook *look;
} Cell;

typedef void CellVisitor(void *context, Cell cell);

void tile_layer_visit(Reader *reader, Tilesets *tilesets, const Layer *layer, CellVisitor *visit,
                      void *context);
