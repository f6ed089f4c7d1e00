/* A Tiled map's layers: which of them hold walls, and their cells in any encoding. */
#pragma once

#include "server/maps/tiled/reader.h"
#include "server/maps/tiled/tilesets.h"
#include "shared/physics/tile_grid.h"

enum { LAYER_NAME_BYTES = 128 };

typedef enum { LAYER_TILES, LAYER_OBJECTS, LAYER_GROUP } LayerKind;

typedef struct {
    const json_t *node;
    char name[LAYER_NAME_BYTES];
    LayerKind kind;
    int group;     /* The index of the group that holds it, which comes before it, or -1. */
    Pixels offset; /* Its own and its groups'. */
    Tile builds;   /* TILE_FLOOR if it holds no kind of wall. */
} Layer;

typedef struct {
    Layer *items; /* Release with free(). */
    int count, capacity;
    int group_count;
} Layers;

/* Fails the reader if no layer holds the walls. `wall_layer` is NULL for the usual names. */
Layers layers_find(TiledReader *reader, const char *wall_layer);

typedef struct {
    int64_t x, y;     /* In the file's own tiles, which may be negative. */
    bool is_off_grid; /* Offsets put it between cells, and this is the nearest. */
    bool is_oversize; /* Its picture covers other cells too. */
    const TileInfo *info;
} Cell;

typedef void CellVisitor(void *context, Cell cell);

/* The filled cells of a tile layer, finite or in chunks, where Tiled draws them. */
void tile_layer_visit(TiledReader *reader, Tilesets *tilesets, const Layer *layer,
                      CellVisitor *visit, void *context);
