#include "server/mapload/tiled.h"

#include <stdlib.h>
#include <string.h>

#include "server/mapload/document.h"
#include "server/mapload/inheritance.h"
#include "server/mapload/placement.h"
#include "server/mapload/tile_layer.h"
#include "shared/base/text.h"

/* In the file's own tiles. `right` and `bottom` are just outside it. */
typedef struct {
    int64_t left, top, right, bottom;
} Extent;

typedef struct {
    TileGrid *tiles;
    Extent extent;
    Tile builds;
    int cells_outside;
} Brush;

static bool read_header(Reader *reader)
{
    const json_t *root = reader->root;
    const char *type = document_text(root, "type");
    const char *orientation = document_text(root, "orientation");
    if (*type && strcmp(type, "map") != 0) {
        return reader_fail(reader, NULL, "this is not a Tiled map: it holds a \"%s\"", type);
    }
    if (*orientation && !text_equal_ignoring_case(orientation, "orthogonal")) {
        return reader_fail(reader, root, "the map is %s, and only orthogonal maps can be played",
                           orientation);
    }
    reader->tile = reader_pixels(reader, root, "tilewidth", "tileheight");
    if (reader->tile.x < 1 || reader->tile.y < 1) {
        return reader_fail(reader, root, "a Tiled map needs a tilewidth and a tileheight above 0");
    }
    return true;
}

static void extend(void *context, int64_t x, int64_t y)
{
    Extent *extent = context;
    if (extent->left == extent->right) {
        *extent = (Extent){x, y, x, y};
    }
    extent->left = x < extent->left ? x : extent->left;
    extent->top = y < extent->top ? y : extent->top;
    extent->right = x >= extent->right ? x + 1 : extent->right;
    extent->bottom = y >= extent->bottom ? y + 1 : extent->bottom;
}

/* An infinite map's declared size means nothing. */
static Extent measure(Reader *reader, const Layers *layers)
{
    Extent extent = {0};
    if (!reader_flag(reader->root, "infinite")) {
        extent.right = (int64_t)reader_number(reader, reader->root, "width");
        extent.bottom = (int64_t)reader_number(reader, reader->root, "height");
        return extent;
    }
    for (int i = 0; i < layers->count; i++) {
        if (layers->items[i].holds_tiles) {
            tile_layer_visit(reader, &layers->items[i], extend, &extent);
        }
    }
    return extent;
}

/* A wall wins over a low wall, whatever the order of the layers. */
static void raise_tile(TileGrid *tiles, int x, int y, Tile tile)
{
    if (tile_grid_at(tiles, x, y) < tile) {
        tile_grid_set(tiles, x, y, tile);
    }
}

static void paint_cell(void *context, int64_t x, int64_t y)
{
    Brush *brush = context;
    Extent extent = brush->extent;
    if (x < extent.left || y < extent.top || x >= extent.right || y >= extent.bottom) {
        brush->cells_outside++;
    } else {
        raise_tile(brush->tiles, (int)(x - extent.left), (int)(y - extent.top), brush->builds);
    }
}

static void paint_cells(Reader *reader, Map *map, const Layer *layer, Extent extent)
{
    Brush brush = {&map->tiles, extent, layer->builds, 0};
    tile_layer_visit(reader, layer, paint_cell, &brush);
    if (brush.cells_outside > 0) {
        notes_add(reader->warnings, "%d cells of the layer \"%s\" lie outside the map",
                  brush.cells_outside, layer->name);
    }
}

static void paint_figure(Reader *reader, Map *map, const Layer *layer, const Figure *figure)
{
    Box bounds = figure_bounds(figure);
    int left = clamp_int(floor_to_int(bounds.min.x), 0, map->tiles.width);
    int top = clamp_int(floor_to_int(bounds.min.y), 0, map->tiles.height);
    int right = clamp_int(floor_to_int(bounds.max.x) + 1, left, map->tiles.width);
    int bottom = clamp_int(floor_to_int(bounds.max.y) + 1, top, map->tiles.height);
    int64_t steps = (int64_t)(right - left) * (bottom - top) * max_int(figure->point_count, 1);
    if (!reader_spend(reader, layer->node, steps)) {
        return;
    }
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            if (figure_contains(figure, tile_centre(x, y))) {
                raise_tile(&map->tiles, x, y, layer->builds);
            }
        }
    }
}

static void read_objects(Reader *reader, Map *map, const Layer *layer)
{
    const json_t *objects = json_object_get(layer->node, "objects");
    for (size_t i = 0; i < json_array_size(objects) && !reader->failed; i++) {
        json_t *object = inheritance_resolve(reader, json_array_get(objects, i));
        Figure figure = figure_read(reader, object, layer->offset);
        if (layer->builds != TILE_FLOOR && figure_has_area(&figure)) {
            paint_figure(reader, map, layer, &figure);
        } else {
            placement_add(reader, map, object, &figure);
        }
        figure_destroy(&figure);
        json_decref(object);
    }
}

static Map *build(Reader *reader, const char *name, const Layers *layers)
{
    Extent extent = measure(reader, layers);
    long long width = extent.right - extent.left;
    long long height = extent.bottom - extent.top;
    if (width < 1 || height < 1 || width > MAP_SIDE_MAX || height > MAP_SIDE_MAX) {
        reader_fail(reader, reader->root, "the map is %lld by %lld tiles; a side must be 1 to %d",
                    width, height, MAP_SIDE_MAX);
        return NULL;
    }
    reader->origin =
        (Pixels){(double)extent.left * reader->tile.x, (double)extent.top * reader->tile.y};
    Map *map = map_create(name, (int)width, (int)height);
    for (int i = 0; i < layers->count && !reader->failed; i++) {
        const Layer *layer = &layers->items[i];
        if (!layer->holds_tiles) {
            read_objects(reader, map, layer);
        } else if (layer->builds != TILE_FLOOR) {
            paint_cells(reader, map, layer, extent);
        }
    }
    if (reader->failed) {
        map_destroy(map);
        return NULL;
    }
    return map;
}

Map *tiled_read(TiledSource source, Notes *warnings, Error *error)
{
    json_t *root = document_parse(source.text, source.path, error);
    if (!root) {
        return NULL;
    }
    Reader reader = {.path = source.path,
                     .root = root,
                     .warnings = warnings,
                     .error = error,
                     .bytes = strlen(source.text),
                     .linked = json_object()};
    Map *map = NULL;
    if (read_header(&reader)) {
        Layers layers = layers_find(&reader, source.wall_layer);
        map = build(&reader, source.name, &layers);
        free(layers.items);
    }
    json_decref(reader.linked);
    json_decref(root);
    return map;
}
