#include "server/maps/tiled/layers.h"

#include <math.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "server/maps/map_diagnostics.h"
#include "server/maps/tiled/document.h"
#include "server/maps/tiled/tiled_limits.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/game/map/map.h"

static const char *const wall_names[] = {"walls", "wall", "collision", "collisions", "obstacles"};
static const char *const low_wall_names[] = {"low walls", "low wall", "low_walls", "low-walls",
                                             "lowwalls"};

static void gather(TiledReader *reader, Layers *layers, int group, Pixels offset, int depth)
{
    const json_t *parent = group < 0 ? reader->root : layers->items[group].node;
    const json_t *children = json_object_get(parent, "layers");
    if (depth > TILED_GROUP_DEPTH_MAX) {
        reader_fail(reader, parent, "groups are nested too deep: the limit is %d",
                    TILED_GROUP_DEPTH_MAX);
    }
    for (size_t i = 0; i < json_array_size(children) && !reader->failed; i++) {
        const json_t *node = json_array_get(children, i);
        const char *type = document_text(node, "type");
        Pixels own = reader_pixels(reader, node, "offsetx", "offsety");
        Layer layer = {.node = node,
                       .kind = strcmp(type, "group") == 0       ? LAYER_GROUP
                               : strcmp(type, "tilelayer") == 0 ? LAYER_TILES
                                                                : LAYER_OBJECTS,
                       .group = group,
                       .offset = {offset.x + own.x, offset.y + own.y}};
        if (layer.kind == LAYER_OBJECTS && strcmp(type, "objectgroup") != 0) {
            continue;
        }
        if (layer.kind != LAYER_GROUP && layers->count - layers->group_count == TILED_LAYERS_MAX) {
            reader_fail(reader, NULL, "too many layers: the limit is %d", TILED_LAYERS_MAX);
            return;
        }
        text_copy(layer.name, sizeof layer.name, document_text(node, "name"));
        layers->items =
            memory_reserve(layers->items, &layers->capacity, layers->count + 1, sizeof layer);
        layers->items[layers->count++] = layer;
        if (layer.kind == LAYER_GROUP) {
            layers->group_count++;
            gather(reader, layers, layers->count - 1, layer.offset, depth + 1);
        }
    }
}

/* A layer's own name wins over its group's. */
static void inherit_from_groups(Layers *layers)
{
    for (int i = 0; i < layers->count; i++) {
        Layer *layer = &layers->items[i];
        if (layer->builds == TILE_FLOOR && layer->group >= 0) {
            layer->builds = layers->items[layer->group].builds;
        }
    }
}

/* Returns whether any layer has one of the names, in any letter case. */
static bool mark_named(Layers *layers, const char *const *names, int name_count, Tile builds)
{
    bool found = false;
    for (int i = 0; i < layers->count; i++) {
        for (int k = 0; k < name_count; k++) {
            if (text_equal_ignoring_case(layers->items[i].name, names[k])) {
                layers->items[i].builds = builds;
                found = true;
            }
        }
    }
    return found;
}

/* A tile layer of exactly that name wins over any other that resembles it. */
static bool mark_chosen(Layers *layers, const char *wall_layer)
{
    char name[LAYER_NAME_BYTES];
    text_copy(name, sizeof name, wall_layer);
    bool found = false;
    for (int i = 0; i < layers->count; i++) {
        if (layers->items[i].kind == LAYER_TILES && strcmp(layers->items[i].name, name) == 0) {
            layers->items[i].builds = TILE_WALL;
            found = true;
        }
    }
    return found || mark_named(layers, &(const char *){name}, 1, TILE_WALL);
}

/* Its name is nearly one of these, or its class is. */
static bool warn_if_meant(TiledReader *reader, const Layer *layer, const char *const *names,
                          int count)
{
    for (int i = 0; i < count; i++) {
        if (spelling_is_near(layer->name, names[i]) ||
            spelling_is_near(name_key(document_text(layer->node, "class")).text, names[i])) {
            notes_add(reader->warnings,
                      "nothing on the layer \"%s\" is solid: did you mean to name it \"%s\"?",
                      layer->name, names[i]);
            return true;
        }
    }
    return false;
}

static void warn_of_properties(TiledReader *reader, const json_t *node, const char *owner,
                               const char *name)
{
    json_t *list = property_list_read(json_object_get(node, "properties"));
    const char *quote = *name ? "\"" : "";
    for (void *entry = json_object_iter(list); entry; entry = json_object_iter_next(list, entry)) {
        notes_add(
            reader->warnings,
            "%s%s%s%s: the property \"%s\" is ignored: only objects and the map take properties",
            owner, quote, name, quote, property_of(json_object_iter_value(entry)).name);
    }
    json_decref(list);
}

static void fail_without_walls(TiledReader *reader, const Layers *layers, const char *wall_layer)
{
    char list[600] = "none";
    size_t length = 0;
    for (int i = 0; i < layers->count && length < sizeof list; i++) {
        length += snprintf(list + length, sizeof list - length, "%s\"%s\"", i > 0 ? ", " : "",
                           layers->items[i].name);
    }
    if (wall_layer) {
        reader_fail(reader, NULL, "--wall-layer names \"%s\", but the map's layers are: %s",
                    wall_layer, list);
    } else {
        reader_fail(reader, NULL,
                    "no layer is named walls, wall, collision, collisions or obstacles. Rename "
                    "one, or choose it with --wall-layer. The map's layers are: %s",
                    list);
    }
}

Layers layers_find(TiledReader *reader, const char *wall_layer)
{
    Layers layers = {0};
    gather(reader, &layers, -1, (Pixels){0, 0}, 0);
    mark_named(&layers, low_wall_names, COUNT_OF(low_wall_names), TILE_LOW_WALL);
    bool has_walls = wall_layer ? mark_chosen(&layers, wall_layer)
                                : mark_named(&layers, wall_names, COUNT_OF(wall_names), TILE_WALL);
    if (!has_walls) {
        fail_without_walls(reader, &layers, wall_layer);
    }
    inherit_from_groups(&layers);
    for (int i = 0; i < layers.count; i++) {
        const Layer *layer = &layers.items[i];
        warn_of_properties(reader, layer->node, "the layer ", layer->name);
        if (layer->builds == TILE_FLOOR && !warn_if_meant(reader, layer, low_wall_names, 1) &&
            !wall_layer) {
            warn_if_meant(reader, layer, wall_names, COUNT_OF(wall_names));
        }
    }
    return layers;
}

#define SPACES " \t\r\n"

enum {
    CELL_BYTES = 4,
    ZLIB_OR_GZIP = MAX_WBITS + 32,
};

/* The layer's size caps the output, so a compression bomb is stopped one cell past it. */
typedef struct {
    uint32_t *gids;
    size_t capacity; /* One more than the layer needs. */
    size_t count;
} Cells;

static bool decode_list(const json_t *list, Cells *cells, Error *error)
{
    for (; cells->count < json_array_size(list) && cells->count < cells->capacity; cells->count++) {
        if (!gid_from_json(json_array_get(list, cells->count), &cells->gids[cells->count])) {
            return error_set(error, "cell %zu is not a tile number", cells->count + 1);
        }
    }
    return true;
}

static bool decode_csv(const char *text, Cells *cells, Error *error)
{
    text += strspn(text, SPACES);
    for (; *text && cells->count < cells->capacity; cells->count++) {
        const char *digits = text;
        uint64_t gid = 0;
        for (; *text >= '0' && *text <= '9' && gid <= UINT32_MAX; text++) {
            gid = gid * 10 + (uint64_t)(*text - '0');
        }
        if (text == digits || gid > UINT32_MAX || !strchr("," SPACES, *text)) {
            int length = (int)strcspn(digits, ",\n");
            return error_set(error, "cell %zu is \"%.*s\", which is not a tile number",
                             cells->count + 1, length < 20 ? length : 20, digits);
        }
        cells->gids[cells->count] = (uint32_t)gid;
        text += strspn(text, SPACES);
        text += *text == ',';
        text += strspn(text, SPACES);
    }
    return true;
}

/* These three write at most `*size` bytes, and set it to the number written. */

static bool inflate_zlib(const uint8_t *packed, size_t packed_size, uint8_t *bytes, size_t *size)
{
    z_stream stream = {.next_in = packed, .avail_in = (uInt)packed_size};
    stream.next_out = bytes;
    stream.avail_out = (uInt)*size;
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) {
        return false;
    }
    bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
    *size = stream.total_out;
    inflateEnd(&stream);
    return whole;
}

static bool inflate_zstd(const uint8_t *packed, size_t packed_size, uint8_t *bytes, size_t *size)
{
    size_t result = ZSTD_decompress(bytes, *size, packed, packed_size);
    if (ZSTD_isError(result)) {
        return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall;
    }
    *size = result;
    return true;
}

static bool copy_plain(const uint8_t *packed, size_t packed_size, uint8_t *bytes, size_t *size)
{
    *size = packed_size < *size ? packed_size : *size;
    memcpy(bytes, packed, *size);
    return true;
}

static const struct {
    const char *name;
    bool (*unpack)(const uint8_t *packed, size_t packed_size, uint8_t *bytes, size_t *size);
} compressions[] = {
    {"", copy_plain}, {"zlib", inflate_zlib}, {"gzip", inflate_zlib}, {"zstd", inflate_zstd}};

static bool unpack(const char *compression, const uint8_t *packed, size_t packed_size, Cells *cells,
                   Error *error)
{
    int method = 0;
    while (!text_equal_ignoring_case(compressions[method].name, compression)) {
        if (++method == COUNT_OF(compressions)) {
            return error_set(error, "the compression \"%s\" is not zlib, gzip or zstd",
                             compression);
        }
    }
    uint8_t *bytes = (uint8_t *)cells->gids;
    size_t size = cells->capacity * CELL_BYTES;
    if (!compressions[method].unpack(packed, packed_size, bytes, &size)) {
        return error_set(error, "its %s data is damaged or cut short", compression);
    }
    if (size % CELL_BYTES != 0) {
        return error_set(error, "its data ends in the middle of a cell");
    }
    for (; cells->count < size / CELL_BYTES; cells->count++) {
        const uint8_t *cell = bytes + cells->count * CELL_BYTES;
        cells->gids[cells->count] =
            cell[0] | cell[1] << 8 | cell[2] << 16 | (uint32_t)cell[3] << 24;
    }
    return true;
}

static bool decode_base64(const char *text, const char *compression, Cells *cells, Error *error)
{
    size_t length = strlen(text);
    uint8_t *packed = NEW_ARRAY(uint8_t, length + 1);
    size_t packed_size = 0;
    bool decoded = sodium_base642bin(packed, length + 1, text, length, SPACES, &packed_size, NULL,
                                     sodium_base64_VARIANT_ORIGINAL) == 0
                       ? unpack(compression, packed, packed_size, cells, error)
                       : error_set(error, "its data is not valid base64");
    free(packed);
    return decoded;
}

static bool decode(const json_t *layer, const json_t *block, Cells *cells, Error *error)
{
    const char *encoding = document_text(layer, "encoding");
    const char *text = document_text(block, "data");
    if (json_is_array(json_object_get(block, "data"))) {
        return decode_list(json_object_get(block, "data"), cells, error);
    }
    if (text_equal_ignoring_case(encoding, "base64")) {
        return decode_base64(text, document_text(layer, "compression"), cells, error);
    }
    if (!*encoding || text_equal_ignoring_case(encoding, "csv")) {
        return decode_csv(text, cells, error);
    }
    return error_set(error, "the encoding \"%s\" is not csv or base64", encoding);
}

/* `block` is the layer itself, or one of its chunks. Returns exactly `count` gids, to be released
 * with free(), or fails the reader and returns NULL. */
static uint32_t *cells_decode(TiledReader *reader, const json_t *layer, const json_t *block,
                              size_t count)
{
    if (!reader_spend(reader, layer, (int64_t)count)) {
        return NULL;
    }
    Cells cells = {NEW_ARRAY(uint32_t, count + 1), count + 1, 0};
    Error cause;
    if (!decode(layer, block, &cells, &cause)) {
        reader_fail(reader, layer, "%s", cause.text);
    } else if (cells.count > count) {
        reader_fail(reader, layer, "its data holds more than the %zu cells that its size calls for",
                    count);
    } else if (cells.count < count) {
        reader_fail(reader, layer, "its data holds %zu cells, but its size calls for %zu",
                    cells.count, count);
    }
    if (reader->failed) {
        free(cells.gids);
        return NULL;
    }
    return cells.gids;
}

enum { INFOS_KEPT = 256 };

#define OFF_GRID_TILES 0.25 /* Less is an artist's nudge. */

typedef struct {
    TiledReader *reader;
    Tilesets *tilesets;
    const Layer *layer;
    CellVisitor *visit;
    void *context;
    uint32_t tiles[INFOS_KEPT]; /* A cache, since a layer repeats a few tiles. */
    TileInfo infos[INFOS_KEPT];
} LayerScan;

static const TileInfo *info_of(LayerScan *scan, uint32_t tile)
{
    uint32_t slot = tile % INFOS_KEPT;
    if (scan->tiles[slot] != tile) {
        scan->tiles[slot] = tile;
        scan->infos[slot] = tilesets_tile_for_layer(scan->reader, scan->tilesets, tile);
    }
    return &scan->infos[slot];
}

/* A picture larger than a cell has its offset to stand it on the cell, not to move it off. */
static void visit_cell(LayerScan *scan, Pixels block, int column, int row, uint32_t tile)
{
    Pixels grid = scan->reader->tile;
    const TileInfo *info = info_of(scan, tile);
    bool is_stretched = info->fills_cell && info->size.x > 0;
    Pixels unit = is_stretched ? info->size : grid;
    Cell cell = {.info = info,
                 .is_oversize = info->size.x > 1.5 * unit.x || info->size.y > 1.5 * unit.y};
    if (!cell.is_oversize) {
        block = (Pixels){block.x + info->offset.x / unit.x, block.y + info->offset.y / unit.y};
    }
    cell.x = (int64_t)round(block.x) + column;
    cell.y = (int64_t)round(block.y) + row;
    cell.is_off_grid =
        fmax(fabs(block.x - round(block.x)), fabs(block.y - round(block.y))) >= OFF_GRID_TILES;
    scan->visit(scan->context, cell);
}

static void visit_block(LayerScan *scan, const json_t *block)
{
    TiledReader *reader = scan->reader;
    const Layer *layer = scan->layer;
    const json_t *sized = json_object_get(block, "width") ? block : reader->root;
    int width = (int)reader_number(reader, sized, "width");
    int height = (int)reader_number(reader, sized, "height");
    if (width < 0 || height < 0 || width > MAP_SIDE_MAX || height > MAP_SIDE_MAX) {
        reader_fail(reader, layer->node, "it is %d by %d tiles, and the limit is %d a side", width,
                    height, MAP_SIDE_MAX);
        return;
    }
    Pixels corner = reader_pixels(reader, block, "x", "y");
    corner.x += layer->offset.x / reader->tile.x;
    corner.y += layer->offset.y / reader->tile.y;
    uint32_t *gids = cells_decode(reader, layer->node, block, (size_t)width * height);
    for (int i = 0; gids && i < width * height; i++) {
        if (gid_tile(gids[i]) != 0) {
            visit_cell(scan, corner, i % width, i / width, gid_tile(gids[i]));
        }
    }
    free(gids);
}

void tile_layer_visit(TiledReader *reader, Tilesets *tilesets, const Layer *layer,
                      CellVisitor *visit, void *context)
{
    LayerScan scan = {
        .reader = reader, .tilesets = tilesets, .layer = layer, .visit = visit, .context = context};
    const json_t *chunks = json_object_get(layer->node, "chunks");
    if (!chunks && !reader_flag(reader->root, "infinite")) {
        visit_block(&scan, layer->node);
    }
    for (size_t i = 0; i < json_array_size(chunks) && !reader->failed; i++) {
        visit_block(&scan, json_array_get(chunks, i));
    }
}
