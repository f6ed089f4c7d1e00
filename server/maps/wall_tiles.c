#include "server/maps/wall_tiles.h"

#include <math.h>

#include "server/maps/classes.h"

typedef enum { OUTSIDE, OFF_GRID, OVERSIZE, COLLIDES, HAS_CLASS, FINDING_COUNT } Finding;

static const char *const explanations[FINDING_COUNT] = {
    [OUTSIDE] = "lie outside the map",
    [OFF_GRID] = "are offset by part of a tile, so each wall is put in the nearest cell",
    [OVERSIZE] = "show tiles larger than a cell, of which only the painted cell is a wall",
    [COLLIDES] = "show tiles with collision shapes, which are ignored: paint walls there",
    [HAS_CLASS] = "show tiles whose class is ignored there: place them on an object layer",
};

typedef struct {
    TileGrid *tiles;
    int64_t left, top; /* In the file's own tiles. */
    Tile builds;
    int counts[FINDING_COUNT];
    Cell firsts[FINDING_COUNT];
    const char *last_class; /* So that a run of one tile is looked up once. */
    bool last_class_is_known;
} Brush;

static void note(Brush *brush, Finding finding, bool found, Cell cell)
{
    if (found && brush->counts[finding]++ == 0) {
        brush->firsts[finding] = cell;
    }
}

static void paint_cell(void *context, Cell cell)
{
    Brush *brush = context;
    cell.x -= brush->left;
    cell.y -= brush->top;
    if (cell.look->class_name != brush->last_class) {
        brush->last_class = cell.look->class_name;
        brush->last_class_is_known = classes_know(brush->last_class);
    }
    note(brush, HAS_CLASS, brush->last_class_is_known, cell);
    bool inside =
        cell.x >= 0 && cell.y >= 0 && cell.x < brush->tiles->width && cell.y < brush->tiles->height;
    if (brush->builds == TILE_FLOOR) {
        bool is_open = inside && tile_grid_at(brush->tiles, (int)cell.x, (int)cell.y) == TILE_FLOOR;
        note(brush, COLLIDES, is_open && cell.look->has_collision_shapes, cell);
        return;
    }
    note(brush, OUTSIDE, !inside, cell);
    note(brush, OFF_GRID, cell.is_off_grid, cell);
    note(brush, OVERSIZE, cell.is_oversize, cell);
    if (inside) {
        wall_tiles_raise(brush->tiles, (int)cell.x, (int)cell.y, brush->builds);
    }
}

static void paint_layer(Reader *reader, TileGrid *tiles, Tilesets *tilesets, const Layer *layer)
{
    Brush brush = {.tiles = tiles,
                   .left = llround(reader->origin.x / reader->tile.x),
                   .top = llround(reader->origin.y / reader->tile.y),
                   .builds = layer->builds};
    tile_layer_visit(reader, tilesets, layer, paint_cell, &brush);
    for (Finding finding = 0; finding < FINDING_COUNT; finding++) {
        if (brush.counts[finding] > 0) {
            notes_add(reader->warnings, "%d cells of the layer \"%s\", from (%lld, %lld) on, %s",
                      brush.counts[finding], layer->name, (long long)brush.firsts[finding].x,
                      (long long)brush.firsts[finding].y, explanations[finding]);
        }
    }
}

static bool is_more_than_a_picture(const TileLook *look)
{
    return look->has_collision_shapes || classes_know(look->class_name);
}

/* A fault in decoration does not stop the map from being played. */
static void search_decoration(Reader *reader, TileGrid *tiles, Tilesets *tilesets,
                              const Layers *layers)
{
    Error error;
    Reader lenient = *reader;
    lenient.error = &error;
    for (int i = 0; i < layers->count && !lenient.failed; i++) {
        if (layers->items[i].kind == LAYER_TILES && layers->items[i].builds == TILE_FLOOR) {
            paint_layer(&lenient, tiles, tilesets, &layers->items[i]);
        }
    }
    if (lenient.failed) {
        notes_add(reader->warnings, "a layer of decoration cannot be read: %s", error.text);
    }
}

void wall_tiles_paint(Reader *reader, TileGrid *tiles, Tilesets *tilesets, const Layers *layers)
{
    for (int i = 0; i < layers->count && !reader->failed; i++) {
        if (layers->items[i].kind == LAYER_TILES && layers->items[i].builds != TILE_FLOOR) {
            paint_layer(reader, tiles, tilesets, &layers->items[i]);
        }
    }
    if (!reader->failed && tilesets_any(reader, tilesets, is_more_than_a_picture)) {
        search_decoration(reader, tiles, tilesets, layers);
    }
}
