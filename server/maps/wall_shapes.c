#include "server/maps/wall_shapes.h"

#include <stdlib.h>

#include "server/maps/wall_tiles.h"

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
    const Figure *figure;
    Vec2 inward; /* From the edge that is being traced. */
} Pen;

static bool is_thin_at(const Pen *pen, Trace trace, Vec2 point)
{
    float probe_m = trace == TRACE_WHERE_HALF_THICK ? HALF_M : HALF_M - HAIR_M;
    return trace == TRACE_ALWAYS ||
           (!figure_contains(pen->figure, vec2_add_scaled(point, pen->inward, probe_m)) &&
            (trace == TRACE_WHERE_HALF_THICK || figure_contains(pen->figure, point)));
}

static void mark(const Pen *pen, Trace trace, Vec2 point)
{
    if (tile_grid_under(pen->tiles, point) < pen->builds && is_thin_at(pen, trace, point)) {
        wall_tiles_raise(pen->tiles, floor_to_int(point.x), floor_to_int(point.y), pen->builds);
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
static void trace_line(const Pen *pen, Trace trace, Vec2 from, Vec2 to)
{
    Pixels run = {(double)to.x - from.x, (double)to.y - from.y};
    double length_m = hypot(run.x, run.y);
    double fraction = 0;
    double last = 1;
    clip(from.x, run.x, pen->tiles->width, &fraction, &last);
    clip(from.y, run.y, pen->tiles->height, &fraction, &last);
    for (int cells = pen->tiles->width + pen->tiles->height + 2; cells > 0 && fraction < last;
         cells--) {
        double next = fmin(last, fmin(next_crossing(from.x, run.x, fraction),
                                      next_crossing(from.y, run.y, fraction)));
        double middle = (fraction + next) / 2;
        if ((next - fraction) * length_m > 3 * HAIR_M || (fraction == 0 && next == 1)) {
            mark(pen, trace,
                 vec2((float)(from.x + run.x * middle), (float)(from.y + run.y * middle)));
        }
        fraction = next;
    }
}

/* The edge, moved inward and shortened at both ends by `inset_m`. */
static void trace_inset(const Pen *pen, Trace trace, Vec2 from, Vec2 to, float inset_m)
{
    Vec2 shift = vec2_scale(pen->inward, inset_m);
    Vec2 trim = vec2_limit(vec2_scale(vec2_sub(to, from), 0.5F), inset_m);
    trace_line(pen, trace, vec2_add(vec2_add(from, shift), trim),
               vec2_sub(vec2_add(to, shift), trim));
}

static void trace_edges(Pen *pen, Polygon outline, bool is_all_thin)
{
    float winding = polygon_winding(outline);
    for (int i = 0; i < outline.count; i++) {
        Vec2 from = outline.corners[i];
        Vec2 to = polygon_corner(outline, i + 1);
        pen->inward = vec2_scale(vec2_perp(vec2_direction(from, to)), winding);
        if (!vec2_equal(from, to)) {
            trace_inset(pen, is_all_thin ? TRACE_ALWAYS : TRACE_WHERE_HALF_THICK, from, to, HAIR_M);
            trace_inset(pen, TRACE_WHERE_UNDER_ONE, from, to, HALF_M);
        }
    }
}

/* A line that runs between two cells takes the one to its right, or below it. */
static void trace_path(const Pen *pen, Polygon path, bool closes)
{
    const Vec2 bias = {HAIR_M / 2, HAIR_M / 2};
    for (int i = 0; i < path.count - !closes; i++) {
        if (!vec2_equal(path.corners[i], polygon_corner(path, i + 1))) {
            trace_line(pen, TRACE_ALWAYS, vec2_add(path.corners[i], bias),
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

static void paint_thin_parts(Reader *reader, const Layer *layer, Pen *pen)
{
    const Figure *figure = pen->figure;
    Vec2 size = figure_size(figure);
    float thickness_m = minf(size.x, size.y);
    if (figure->kind == FIGURE_RECTANGLE && thickness_m >= 1) {
        return;
    }
    Corners corners = figure_corners(figure, CURVE_PIECE_M);
    Polygon outline = {corners.corners, corners.count};
    bool is_line = !figure_has_area(figure) || thickness_m < 2 * HAIR_M;
    int probe_steps = is_line ? 1 : PROBES_PER_CELL * max_int(figure->point_count, 1);
    if (reader_spend(reader, layer->node, count_cells_along(pen->tiles, outline) * probe_steps)) {
        if (is_line) {
            trace_path(pen, outline, figure->kind != FIGURE_POLYLINE);
        } else {
            trace_edges(pen, outline, thickness_m <= HALF_M);
        }
    }
    free(corners.corners);
}

static void paint_centres(Reader *reader, const Layer *layer, const Pen *pen, Box bounds)
{
    TileRange range = tile_grid_range(pen->tiles, bounds, 0);
    int64_t cells = (int64_t)(range.max_x - range.min_x + 1) * (range.max_y - range.min_y + 1);
    if (!reader_spend(reader, layer->node, cells * max_int(pen->figure->point_count, 1))) {
        return;
    }
    for (int y = range.min_y; y <= range.max_y; y++) {
        for (int x = range.min_x; x <= range.max_x; x++) {
            if (figure_contains(pen->figure, tile_centre(x, y))) {
                wall_tiles_raise(pen->tiles, x, y, pen->builds);
            }
        }
    }
}

void wall_shapes_paint(Reader *reader, TileGrid *tiles, const Layer *layer, const Figure *figure)
{
    Box bounds = figure_bounds(figure);
    if (!box_overlaps(bounds, (Box){{0, 0}, {(float)tiles->width, (float)tiles->height}})) {
        Vec2 centre = figure_centre(figure);
        notes_add(reader->warnings,
                  "the shape at (%.1f, %.1f) on the layer \"%s\" is outside the map", centre.x,
                  centre.y, layer->name);
        return;
    }
    Pen pen = {.tiles = tiles, .builds = layer->builds, .figure = figure};
    if (figure_has_area(figure)) {
        paint_centres(reader, layer, &pen, bounds);
    }
    paint_thin_parts(reader, layer, &pen);
}
