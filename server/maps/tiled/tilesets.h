/* The tilesets of a map or template, and what they say of each tile. */
#pragma once

#include "server/maps/tiled/reader.h"

typedef struct {
    uint32_t first_gid;
    int order;
    json_t *node;           /* In the file that lists it. */
    json_t *needed, *tried; /* Its contents, once they have been opened in that way. */
} Tileset;

typedef struct {
    Tileset *items; /* By first gid. Release with free(). */
    int count;
    const char *path;
} Tilesets;

/* All zero, but for the texts, if the tile is not described. */
typedef struct {
    const char *class_name;
    const char *alignment; /* Of an object that shows it. */
    Pixels size;           /* Of its picture. */
    Pixels offset;         /* Tiled draws it this far from its place. */
    bool keeps_aspect;     /* When it is stretched. */
    bool fills_cell;       /* On a layer it is drawn at the size of the map's tiles. */
    bool has_collision_shapes;
    json_t *node; /* Or NULL. */
} TileInfo;

/* The document and its path must outlive the list. */
Tilesets tilesets_list(const json_t *root, const char *path);

/* These differ as linked_file_need and linked_file_try do. */
TileInfo tilesets_tile_for_object(TiledReader *reader, Tilesets *tilesets, uint32_t gid);
TileInfo tilesets_tile_for_layer(TiledReader *reader, Tilesets *tilesets, uint32_t gid);

/* False only if `test` holds for no tile that a tileset describes. */
bool tilesets_any(TiledReader *reader, Tilesets *tilesets, bool (*test)(const TileInfo *info));

/* The tile's property list, which it keeps. NULL for a tile that is not described. */
json_t *tile_info_properties(const TileInfo *info);
