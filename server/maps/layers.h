/* A Tiled map's layers and groups in one list, and what each one builds. */
#pragma once

#include "server/maps/reader.h"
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
Layers layers_find(Reader *reader, const char *wall_layer);
