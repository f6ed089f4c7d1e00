/* A Tiled map's tile and object layers, taken out of their groups, and what each one builds. */
#pragma once

#include "server/mapload/reader.h"
#include "shared/physics/tile_grid.h"

enum { LAYER_NAME_BYTES = 128 };

typedef struct {
    const json_t *node;
    char name[LAYER_NAME_BYTES];
    bool holds_tiles; /* Otherwise objects. */
    Pixels offset;    /* Its own and its groups'. */
    Tile builds;      /* TILE_FLOOR if it holds no kind of wall. */
} Layer;

typedef struct {
    Layer *items; /* Release with free(). */
    int count, capacity;
} Layers;

/* Fails the reader if no layer holds the walls. `wall_layer` is NULL for the usual names. */
Layers layers_find(Reader *reader, const char *wall_layer);
