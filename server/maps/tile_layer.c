#include "server/maps/tile_layer.h"

#include <math.h>
#include <stdlib.h>

#include "server/maps/cells.h"
#include "shared/game/map/map.h"

enum { LOOKS_KEPT = 256 };

#define OFF_GRID_TILES 0.25 /* Less is an artist's nudge. */

typedef struct {
    Reader *reader;
    Tilesets *tilesets;
    const Layer *layer;
    CellVisitor *visit;
    void *context;
    uint32_t tiles[LOOKS_KEPT]; /* A cache, since a layer repeats a few tiles. */
    TileLook looks[LOOKS_KEPT];
} Scan;

static const TileLook *look_of(Scan *scan, uint32_t tile)
{
    uint32_t slot = tile % LOOKS_KEPT;
    if (scan->tiles[slot] != tile) {
        scan->tiles[slot] = tile;
        scan->looks[slot] = tilesets_look_for_layer(scan->reader, scan->tilesets, tile);
    }
    return &scan->looks[slot];
}

/* A picture larger than a cell has its offset to stand it on the cell, not to move it off. */
static void visit_cell(Scan *scan, Pixels block, int column, int row, uint32_t tile)
{
    Pixels grid = scan->reader->tile;
    const TileLook *look = look_of(scan, tile);
    bool is_stretched = look->fills_cell && look->size.x > 0;
    Pixels unit = is_stretched ? look->size : grid;
    Cell cell = {.look = look,
                 .is_oversize = look->size.x > 1.5 * unit.x || look->size.y > 1.5 * unit.y};
    if (!cell.is_oversize) {
        block = (Pixels){block.x + look->offset.x / unit.x, block.y + look->offset.y / unit.y};
    }
    cell.x = (int64_t)round(block.x) + column;
    cell.y = (int64_t)round(block.y) + row;
    cell.is_off_grid =
        fmax(fabs(block.x - round(block.x)), fabs(block.y - round(block.y))) >= OFF_GRID_TILES;
    scan->visit(scan->context, cell);
}

static void visit_block(Scan *scan, const json_t *block)
{
    Reader *reader = scan->reader;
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

void tile_layer_visit(Reader *reader, Tilesets *tilesets, const Layer *layer, CellVisitor *visit,
                      void *context)
{
    Scan scan = {
        .reader = reader, .tilesets = tilesets, .layer = layer, .visit = visit, .context = context};
    const json_t *chunks = json_object_get(layer->node, "chunks");
    if (!chunks && !reader_flag(reader->root, "infinite")) {
        visit_block(&scan, layer->node);
    }
    for (size_t i = 0; i < json_array_size(chunks) && !reader->failed; i++) {
        visit_block(&scan, json_array_get(chunks, i));
    }
}
