#include "server/maps/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

#include "server/maps/tiled/document.h"
#include "server/maps/tiled/inheritance.h"
#include "server/maps/tiled/layers.h"
#include "server/maps/tiled/object_import.h"
#include "server/maps/tiled/walls.h"
#include "shared/base/text.h"

/* In the file's own tiles. `right` and `bottom` are just outside it. */
typedef struct {
    int64_t left, top, right, bottom;
} Extent;

static bool read_header(TiledReader *reader)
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

static void extend(void *context, Cell cell)
{
    Extent *extent = context;
    int64_t x = cell.x;
    int64_t y = cell.y;
    if (extent->left == extent->right) {
        *extent = (Extent){x, y, x, y};
    }
    extent->left = x < extent->left ? x : extent->left;
    extent->top = y < extent->top ? y : extent->top;
    extent->right = x >= extent->right ? x + 1 : extent->right;
    extent->bottom = y >= extent->bottom ? y + 1 : extent->bottom;
}

/* An infinite map's declared size means nothing. */
static Extent measure(TiledReader *reader, Tilesets *tilesets, const Layers *layers)
{
    Extent extent = {0};
    if (!reader_flag(reader->root, "infinite")) {
        extent.right = (int64_t)reader_number(reader, reader->root, "width");
        extent.bottom = (int64_t)reader_number(reader, reader->root, "height");
        return extent;
    }
    for (int i = 0; i < layers->count; i++) {
        if (layers->items[i].kind == LAYER_TILES) {
            tile_layer_visit(reader, tilesets, &layers->items[i], extend, &extent);
        }
    }
    return extent;
}

/* An object of one of the game's classes is that, even on a layer of walls. */
static void read_objects(ObjectImport *importer, Inheritance *inheritance, const Layer *layer)
{
    TiledReader *reader = importer->reader;
    const json_t *objects = json_object_get(layer->node, "objects");
    for (size_t i = 0; i < json_array_size(objects) && !reader->failed; i++) {
        TiledObject object = inheritance_resolve(inheritance, json_array_get(objects, i));
        ObjectShape shape = object_shape_read(reader, &object, layer->offset);
        bool is_point = shape.size.x == 0 && shape.size.y == 0;
        if (layer->builds != TILE_FLOOR && !is_point && !map_class_exists(object.class_name)) {
            wall_shapes_paint(reader, &importer->map->tiles, layer, &shape);
        } else {
            object_import_add(importer, &object, &shape);
        }
        object_shape_destroy(&shape);
        tiled_object_destroy(&object);
    }
}

static int count_objects(const Layers *layers)
{
    int count = 0;
    for (int i = 0; i < layers->count; i++) {
        count += (int)json_array_size(json_object_get(layers->items[i].node, "objects"));
    }
    return count;
}

/* A wrong or unknown property is left out, with a warning. */
static void read_settings(TiledReader *reader, Map *map)
{
    json_t *list = property_list_read(json_object_get(reader->root, "properties"));
    const char *key;
    const json_t *entry;
    json_object_foreach(list, key, entry)
    {
        const Property property = property_of(entry);
        int known = 0;
        while (known < map_setting_count && strcmp(key, map_setting_keys[known]) != 0) {
            known++;
        }
        Error error;
        error_set(&error, "%s",
                  spelling_advise(key, map_setting_keys, map_setting_count, "a map takes").text);
        if (known == map_setting_count ||
            (property.value[0] != '\0' &&
             !map_settings_parse(&map->settings, key, property.value, &error))) {
            notes_add(reader->warnings, "the map: the property \"%.64s\" is ignored: %s",
                      property.name, error.text);
        }
    }
    json_decref(list);
}

static void fill(TiledReader *reader, Map *map, Tilesets *tilesets, const Layers *layers)
{
    read_settings(reader, map);
    wall_tiles_paint(reader, &map->tiles, tilesets, layers);
    Project project = project_find(reader);
    Inheritance inheritance = inheritance_create(reader, tilesets, &project);
    ObjectImport importer = object_import_begin(reader, map, &project, count_objects(layers));
    for (int i = 0; i < layers->count; i++) {
        if (layers->items[i].kind == LAYER_OBJECTS) {
            read_objects(&importer, &inheritance, &layers->items[i]);
        }
    }
    object_import_end(&importer);
    inheritance_destroy(&inheritance);
    project_destroy(&project);
}

static Map *build(TiledReader *reader, const char *name, Tilesets *tilesets, const Layers *layers)
{
    Extent extent = measure(reader, tilesets, layers);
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
    fill(reader, map, tilesets, layers);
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
    TiledReader reader = {.path = source.path,
                          .root = root,
                          .warnings = warnings,
                          .error = error,
                          .built_in = source.built_in,
                          .needed = {json_object(), strlen(source.text)},
                          .tried = {json_object(), 0}};
    Map *map = NULL;
    if (read_header(&reader)) {
        Layers layers = layers_find(&reader, source.wall_layer);
        Tilesets tilesets = tilesets_list(root, source.path);
        map = build(&reader, source.name, &tilesets, &layers);
        free(tilesets.items);
        free(layers.items);
    }
    json_decref(reader.needed.entries);
    json_decref(reader.tried.entries);
    json_decref(root);
    return map;
}
