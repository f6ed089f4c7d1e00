#include "server/maps/tiled/walls.h"

#include <math.h>
#include <stdlib.h>

#include "shared/game/map/map.h"

/* A wall wins over a low wall, whatever the order of the layers. Any cell may be named. */
static void raise_wall(TileGrid *tiles, int x, int y, Tile tile)
{
    if (tile_grid_at(tiles, x, y) < tile) {
        tile_grid_set(tiles, x, y, tile);
    }
}

typedef enum { OUTSIDE, OFF_GRID, OVERSIZE, COLLIDES, HAS_CLASS, CELL_FAULT_COUNT } CellFault;

static const char *const explanations[CELL_FAULT_COUNT] = {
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
    int counts[CELL_FAULT_COUNT];
    Cell firsts[CELL_FAULT_COUNT];
    const char *last_class; /* So that a run of one tile is looked up once. */
    bool last_class_is_known;
} WallPainter;

static void note(WallPainter *painter, CellFault fault, bool found, Cell cell)
{
    if (found && painter->counts[fault]++ == 0) {
        painter->firsts[fault] = cell;
    }
}

static void paint_cell(void *context, Cell cell)
{
    WallPainter *painter = context;
    cell.x -= painter->left;
    cell.y -= painter->top;
    if (cell.info->class_name != painter->last_class) {
        painter->last_class = cell.info->class_name;
        painter->last_class_is_known = map_class_exists(painter->last_class);
    }
    note(painter, HAS_CLASS, painter->last_class_is_known, cell);
    bool inside = cell.x >= 0 && cell.y >= 0 && cell.x < painter->tiles->width &&
                  cell.y < painter->tiles->height;
    if (painter->builds == TILE_FLOOR) {
        bool is_open =
            inside && tile_grid_at(painter->tiles, (int)cell.x, (int)cell.y) == TILE_FLOOR;
        note(painter, COLLIDES, is_open && cell.info->has_collision_shapes, cell);
        return;
    }
    note(painter, OUTSIDE, !inside, cell);
    note(painter, OFF_GRID, cell.is_off_grid, cell);
    note(painter, OVERSIZE, cell.is_oversize, cell);
    if (inside) {
        raise_wall(painter->tiles, (int)cell.x, (int)cell.y, painter->builds);
    }
}

static void paint_layer(TiledReader *reader, TileGrid *tiles, Tilesets *tilesets,
                        const Layer *layer)
{
    WallPainter painter = {.tiles = tiles,
                           .left = llround(reader->origin.x / reader->tile.x),
                           .top = llround(reader->origin.y / reader->tile.y),
                           .builds = layer->builds};
    tile_layer_visit(reader, tilesets, layer, paint_cell, &painter);
    for (CellFault fault = 0; fault < CELL_FAULT_COUNT; fault++) {
        if (painter.counts[fault] > 0) {
            notes_add(reader->warnings, "%d cells of the layer \"%s\", from (%lld, %lld) on, %s",
                      painter.counts[fault], layer->name, (long long)painter.firsts[fault].x,
                      (long long)painter.firsts[fault].y, explanations[fault]);
        }
    }
}

static bool is_more_than_a_picture(const TileInfo *info)
{
    return info->has_collision_shapes || map_class_exists(info->class_name);
}

/* A fault in decoration does not stop the map from being played. */
static void search_decoration(TiledReader *reader, TileGrid *tiles, Tilesets *tilesets,
                              const Layers *layers)
{
    Error error;
    TiledReader lenient = *reader;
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

void wall_tiles_paint(TiledReader *reader, TileGrid *tiles, Tilesets *tilesets,
                      const Layers *layers)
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

enum { PROBES_PER_CELL = 3 };

#define HAIR_M 0.004F /* Beyond rounding on the largest map, and within a pixel of any tile. */
#define HALF_M 0.5F
#define CURVE_PIECE_M 0.25F

typedef enum {
    TRACE_ALWAYS,
    TRACE_WHERE_HALF_THICK, /* Along an edge, where the shape is at most half a tile thick. */
    TRACE_WHERE_UNDER_ONE,  /* Half a tile in from an edge, where it is less than a tile thick. */
} Trace;

typedef struct {
    TileGrid *tiles;
    Tile builds;
    const ObjectShape *shape;
    Vec2 inward; /* From the edge that is being traced. */
} WallTracer;

static bool is_thin_at(const WallTracer *tracer, Trace trace, Vec2 point)
{
    float probe_m = trace == TRACE_WHERE_HALF_THICK ? HALF_M : HALF_M - HAIR_M;
    return trace == TRACE_ALWAYS ||
           (!object_shape_contains(tracer->shape,
                                   vec2_add_scaled(point, tracer->inward, probe_m)) &&
            (trace == TRACE_WHERE_HALF_THICK || object_shape_contains(tracer->shape, point)));
}

static void mark(const WallTracer *tracer, Trace trace, Vec2 point)
{
    if (tile_grid_under(tracer->tiles, point) < tracer->builds &&
        is_thin_at(tracer, trace, point)) {
        raise_wall(tracer->tiles, floor_to_int(point.x), floor_to_int(point.y), tracer->builds);
    }
}

/* Narrows the fractions of a line to those at which one coordinate is from 0 to `side`. */
static void clip(double start, double run, int side, double *first, double *last)
{
    if (run != 0) {
        *first = fmax(*first, fmin(-start / run, (side - start) / run));
        *last = fmin(*last, fmax(-start / run, (side - start) / run));
    } else if (start < 0 || start > side) {
        *last = -1;
    }
}

/* The next fraction at which that coordinate is a whole number. */
static double next_crossing(double start, double run, double fraction)
{
    const double past = 1e-6;
    double now = start + run * fraction;
    return run == 0 ? INFINITY : ((run > 0 ? ceil(now + past) : floor(now - past)) - start) / run;
}

/* Marks the middle of each cell's share of the line. A corner that it only touches has none. */
static void trace_line(const WallTracer *tracer, Trace trace, Vec2 from, Vec2 to)
{
    Pixels run = {(double)to.x - from.x, (double)to.y - from.y};
    double length_m = hypot(run.x, run.y);
    double fraction = 0;
    double last = 1;
    clip(from.x, run.x, tracer->tiles->width, &fraction, &last);
    clip(from.y, run.y, tracer->tiles->height, &fraction, &last);
    for (int cells = tracer->tiles->width + tracer->tiles->height + 2; cells > 0 && fraction < last;
         cells--) {
        double next = fmin(last, fmin(next_crossing(from.x, run.x, fraction),
                                      next_crossing(from.y, run.y, fraction)));
        double middle = (fraction + next) / 2;
        if ((next - fraction) * length_m > 3 * HAIR_M || (fraction == 0 && next == 1)) {
            mark(tracer, trace,
                 vec2((float)(from.x + run.x * middle), (float)(from.y + run.y * middle)));
        }
        fraction = next;
    }
}

/* The edge, moved inward and shortened at both ends by `inset_m`. */
static void trace_inset(const WallTracer *tracer, Trace trace, Vec2 from, Vec2 to, float inset_m)
{
    Vec2 shift = vec2_scale(tracer->inward, inset_m);
    Vec2 trim = vec2_limit(vec2_scale(vec2_sub(to, from), 0.5F), inset_m);
    trace_line(tracer, trace, vec2_add(vec2_add(from, shift), trim),
               vec2_sub(vec2_add(to, shift), trim));
}

static void trace_edges(WallTracer *tracer, Polygon outline, bool is_all_thin)
{
    float winding = polygon_winding(outline);
    for (int i = 0; i < outline.count; i++) {
        Vec2 from = outline.corners[i];
        Vec2 to = polygon_corner(outline, i + 1);
        tracer->inward = vec2_scale(vec2_perp(vec2_direction(from, to)), winding);
        if (!vec2_equal(from, to)) {
            trace_inset(tracer, is_all_thin ? TRACE_ALWAYS : TRACE_WHERE_HALF_THICK, from, to,
                        HAIR_M);
            trace_inset(tracer, TRACE_WHERE_UNDER_ONE, from, to, HALF_M);
        }
    }
}

/* A line that runs between two cells takes the one to its right, or below it. */
static void trace_path(const WallTracer *tracer, Polygon path, bool closes)
{
    const Vec2 bias = {HAIR_M / 2, HAIR_M / 2};
    for (int i = 0; i < path.count - !closes; i++) {
        if (!vec2_equal(path.corners[i], polygon_corner(path, i + 1))) {
            trace_line(tracer, TRACE_ALWAYS, vec2_add(path.corners[i], bias),
                       vec2_add(polygon_corner(path, i + 1), bias));
        }
    }
}

static int64_t count_cells_along(const TileGrid *tiles, Polygon outline)
{
    int64_t cells = 0;
    for (int i = 0; i < outline.count; i++) {
        Vec2 run = vec2_sub(polygon_corner(outline, i + 1), outline.corners[i]);
        cells += 1 + (int)minf(fabsf(run.x) + fabsf(run.y), (float)(tiles->width + tiles->height));
    }
    return cells;
}

static void paint_thin_parts(TiledReader *reader, const Layer *layer, WallTracer *tracer)
{
    const ObjectShape *shape = tracer->shape;
    Vec2 size = object_shape_size(shape);
    float thickness_m = minf(size.x, size.y);
    if (shape->kind == OBJECT_RECTANGLE && thickness_m >= 1) {
        return;
    }
    Corners corners = object_shape_corners(shape, CURVE_PIECE_M);
    Polygon outline = {corners.corners, corners.count};
    bool is_line = !object_shape_has_area(shape) || thickness_m < 2 * HAIR_M;
    int probe_steps = is_line ? 1 : PROBES_PER_CELL * max_int(shape->point_count, 1);
    if (reader_spend(reader, layer->node,
                     count_cells_along(tracer->tiles, outline) * probe_steps)) {
        if (is_line) {
            trace_path(tracer, outline, shape->kind != OBJECT_POLYLINE);
        } else {
            trace_edges(tracer, outline, thickness_m <= HALF_M);
        }
    }
    free(corners.corners);
}

static void paint_centres(TiledReader *reader, const Layer *layer, const WallTracer *tracer,
                          Box bounds)
{
    TileRange range = tile_grid_range(tracer->tiles, bounds, 0);
    int64_t cells = (int64_t)(range.max_x - range.min_x + 1) * (range.max_y - range.min_y + 1);
    if (!reader_spend(reader, layer->node, cells * max_int(tracer->shape->point_count, 1))) {
        return;
    }
    for (int y = range.min_y; y <= range.max_y; y++) {
        for (int x = range.min_x; x <= range.max_x; x++) {
            if (object_shape_contains(tracer->shape, tile_centre(x, y))) {
                raise_wall(tracer->tiles, x, y, tracer->builds);
            }
        }
    }
}

void wall_shapes_paint(TiledReader *reader, TileGrid *tiles, const Layer *layer,
                       const ObjectShape *shape)
{
    Box bounds = object_shape_bounds(shape);
    if (!box_overlaps(bounds, (Box){{0, 0}, {(float)tiles->width, (float)tiles->height}})) {
        Vec2 centre = object_shape_centre(shape);
        notes_add(reader->warnings,
                  "the shape at (%.1f, %.1f) on the layer \"%s\" is outside the map", centre.x,
                  centre.y, layer->name);
        return;
    }
    WallTracer tracer = {.tiles = tiles, .builds = layer->builds, .shape = shape};
    if (object_shape_has_area(shape)) {
        paint_centres(reader, layer, &tracer, bounds);
    }
    paint_thin_parts(reader, layer, &tracer);
}
