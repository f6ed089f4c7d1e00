#include "server/mapload/tile_layer.h"

#include <math.h>
#include <stdlib.h>

#include "server/mapload/cells.h"
#include "shared/game/map/map.h"

static void visit_block(Reader *reader, const Layer *layer, const json_t *block, CellVisitor *visit,
                        void *context)
{
    const json_t *sized = json_object_get(block, "width") ? block : reader->root;
    int width = (int)reader_number(reader, sized, "width");
    int height = (int)reader_number(reader, sized, "height");
    if (width < 0 || height < 0 || width > MAP_SIDE_MAX || height > MAP_SIDE_MAX) {
        reader_fail(reader, layer->node, "it is %d by %d tiles, and the limit is %d a side", width,
                    height, MAP_SIDE_MAX);
        return;
    }
    int64_t left =
        (int64_t)round(reader_number(reader, block, "x") + layer->offset.x / reader->tile.x);
    int64_t top =
        (int64_t)round(reader_number(reader, block, "y") + layer->offset.y / reader->tile.y);
    uint32_t *gids = cells_decode(reader, layer->node, block, (size_t)width * height);
    for (int i = 0; gids && i < width * height; i++) {
        if (gid_tile(gids[i]) != 0) {
            visit(context, left + i % width, top + i / width);
        }
    }
    free(gids);
}

void tile_layer_visit(Reader *reader, const Layer *layer, CellVisitor *visit, void *context)
{
    const json_t *chunks = json_object_get(layer->node, "chunks");
    if (!chunks && !reader_flag(reader->root, "infinite")) {
        visit_block(reader, layer, layer->node, visit, context);
    }
    for (size_t i = 0; i < json_array_size(chunks) && !reader->failed; i++) {
        visit_block(reader, layer, json_array_get(chunks, i), visit, context);
    }
}
