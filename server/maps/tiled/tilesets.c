#include "server/maps/tiled/tilesets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/maps/tiled/document.h"
#include "server/maps/tiled/reader.h"
#include "server/maps/tiled/tiled_limits.h"
#include "shared/base/memory.h"

/* What is worked out once is kept in the tree, under keys that Tiled never writes. */
#define TILES_BY_ID "#tiles"
#define PROPERTY_LIST "#properties"

enum { ID_BYTES = 16 };

/* Of two with the same first gid, the earlier in the file comes last, and so is found. */
static int compare(const void *a, const void *b)
{
    const Tileset *first = a;
    const Tileset *second = b;
    if (first->first_gid != second->first_gid) {
        return first->first_gid < second->first_gid ? -1 : 1;
    }
    return second->order - first->order;
}

Tilesets tilesets_list(const json_t *root, const char *path)
{
    const json_t *list = json_object_get(root, "tilesets");
    Tilesets tilesets = {NEW_ARRAY(Tileset, json_array_size(list) + 1), 0, path};
    /* A JSON template has one node where the rest have a list. */
    Tileset only = {.first_gid = 1, .node = json_object_get(root, "tileset")};
    if (only.node) {
        gid_from_json(json_object_get(only.node, "firstgid"), &only.first_gid);
        tilesets.items[tilesets.count++] = only;
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        Tileset tileset = {.order = tilesets.count, .node = json_array_get(list, i)};
        if (gid_from_json(json_object_get(tileset.node, "firstgid"), &tileset.first_gid)) {
            tilesets.items[tilesets.count++] = tileset;
        }
    }
    qsort(tilesets.items, tilesets.count, sizeof(Tileset), compare);
    return tilesets;
}

/* The tileset with the greatest first gid that is not above the tile's, or NULL. */
static Tileset *find(const Tilesets *tilesets, uint32_t tile)
{
    int low = 0;
    for (int high = tilesets->count; low < high;) {
        int middle = (low + high) / 2;
        if (tilesets->items[middle].first_gid <= tile) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &tilesets->items[low - 1] : NULL;
}

static json_t *open_tileset(TiledReader *reader, const Tilesets *tilesets, Tileset *tileset,
                            bool needed)
{
    json_t **contents = needed ? &tileset->needed : &tileset->tried;
    if (!*contents) {
        const char *name = document_text(tileset->node, "source");
        json_t *root = !*name   ? tileset->node
                       : needed ? linked_file_need(reader, tilesets->path, name).root
                                : linked_file_try(reader, tilesets->path, name).root;
        *contents = root ? root : json_null();
    }
    return *contents;
}

/* Before Tiled 1.2 the tiles were such a dictionary, and their properties another. */
static json_t *tiles_by_id(json_t *tileset)
{
    if (json_object_get(tileset, TILES_BY_ID) || !json_is_object(tileset)) {
        return json_object_get(tileset, TILES_BY_ID);
    }
    json_t *listed = json_object_get(tileset, "tiles");
    json_t *tiles = json_object();
    json_object_update(tiles, listed);
    for (size_t i = 0; i < json_array_size(listed); i++) {
        uint32_t id;
        if (gid_from_json(json_object_get(json_array_get(listed, i), "id"), &id)) {
            char key[ID_BYTES];
            snprintf(key, sizeof key, "%u", id);
            json_object_set(tiles, key, json_array_get(listed, i));
        }
    }
    const char *key;
    json_t *properties;
    json_object_foreach(json_object_get(tileset, "tileproperties"), key, properties)
    {
        if (!json_object_get(tiles, key)) {
            json_object_set_new(tiles, key, json_object());
        }
        json_object_set(json_object_get(tiles, key), "properties", properties);
    }
    json_object_set_new(tileset, TILES_BY_ID, tiles);
    return tiles;
}

/* A tile of a collection has a picture of its own, or a part of one. */
static Pixels picture_size(const json_t *tileset, const json_t *tile)
{
    const Pixels sizes[] = {
        pixels_or_zero(tile, "width", "height"),
        pixels_or_zero(tile, "imagewidth", "imageheight"),
        pixels_or_zero(json_object_get(tile, "image"), "width", "height"),
        pixels_or_zero(tileset, "tilewidth", "tileheight"),
    };
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        if (sizes[i].x >= 1 && sizes[i].y >= 1) {
            return sizes[i];
        }
    }
    return (Pixels){0, 0};
}

static TileInfo info_of(const json_t *tileset, json_t *tile)
{
    const json_t *shapes = json_object_get(tile, "objectgroup");
    shapes = shapes ? shapes : json_array_get(json_object_get(tile, "layers"), 0);
    return (TileInfo){
        .class_name = document_class(tile),
        .alignment = document_text(tileset, "objectalignment"),
        .size = picture_size(tileset, tile),
        .offset = pixels_or_zero(json_object_get(tileset, "tileoffset"), "x", "y"),
        .keeps_aspect = strcmp(document_text(tileset, "fillmode"), "preserve-aspect-fit") == 0,
        .fills_cell = strcmp(document_text(tileset, "tilerendersize"), "grid") == 0,
        .has_collision_shapes = json_array_size(json_object_get(shapes, "objects")) > 0,
        .node = tile,
    };
}

static TileInfo look_up(TiledReader *reader, Tilesets *tilesets, uint32_t gid, bool needed)
{
    Tileset *tileset = find(tilesets, gid_tile(gid));
    if (!tileset) {
        return info_of(NULL, NULL);
    }
    json_t *contents = open_tileset(reader, tilesets, tileset, needed);
    char id[ID_BYTES];
    snprintf(id, sizeof id, "%u", gid_tile(gid) - tileset->first_gid);
    return info_of(contents, json_object_get(tiles_by_id(contents), id));
}

TileInfo tilesets_tile_for_object(TiledReader *reader, Tilesets *tilesets, uint32_t gid)
{
    return look_up(reader, tilesets, gid, true);
}

TileInfo tilesets_tile_for_layer(TiledReader *reader, Tilesets *tilesets, uint32_t gid)
{
    return look_up(reader, tilesets, gid, false);
}

bool tilesets_any(TiledReader *reader, Tilesets *tilesets, bool (*test)(const TileInfo *info))
{
    int64_t tested = 0;
    for (int i = 0; i < tilesets->count; i++) {
        json_t *contents = open_tileset(reader, tilesets, &tilesets->items[i], false);
        const char *id;
        json_t *tile;
        json_object_foreach(tiles_by_id(contents), id, tile)
        {
            TileInfo info = info_of(contents, tile);
            /* Many entries may name one file, so the search has a limit. */
            if (test(&info) || ++tested > TILED_NODES_MAX) {
                return true;
            }
        }
    }
    return false;
}

json_t *tile_info_properties(const TileInfo *info)
{
    if (json_is_object(info->node) && !json_object_get(info->node, PROPERTY_LIST)) {
        json_object_set_new(info->node, PROPERTY_LIST,
                            property_list_read(json_object_get(info->node, "properties")));
    }
    return json_object_get(info->node, PROPERTY_LIST);
}
