#include "client/hud/chart.h"

#include "client/canvas/paint.h"

Chart chart_make(const Map *map, Rect room, Vec2 centre, int side)
{
    const TileGrid *grid = &map->tiles;
    Chart chart = {grid, .columns = min_int(grid->width, side),
                   .rows = min_int(grid->height, side)};
    chart.left =
        clamp_int(floor_to_int(centre.x) - chart.columns / 2, 0, grid->width - chart.columns);
    chart.top = clamp_int(floor_to_int(centre.y) - chart.rows / 2, 0, grid->height - chart.rows);
    chart.units_per_m = minf(room.width / (float)chart.columns, room.height / (float)chart.rows);
    chart.area = rect_around(rect_centre(room), (float)chart.columns * chart.units_per_m,
                             (float)chart.rows * chart.units_per_m);
    return chart;
}

Vec2 chart_point(const Chart *chart, Vec2 place)
{
    float x = clampf(place.x - (float)chart->left, 0, (float)chart->columns);
    float y = clampf(place.y - (float)chart->top, 0, (float)chart->rows);
    return vec2(chart->area.x + x * chart->units_per_m, chart->area.y + y * chart->units_per_m);
}

Rect chart_rect(const Chart *chart, Vec2 from, Vec2 to)
{
    Vec2 first = chart_point(chart, from);
    Vec2 last = chart_point(chart, to);
    return (Rect){first.x, first.y, last.x - first.x, last.y - first.y};
}

typedef enum {
    INK_FLOOR = TILE_FLOOR,
    INK_LOW_WALL = TILE_LOW_WALL,
    INK_WALL = TILE_WALL,
    INK_NONE /* Solid rock, which would only crowd out the rooms. */
} Ink;

static Ink ink_at(const TileGrid *grid, int x, int y)
{
    Tile tile = tile_grid_at(grid, x, y);
    for (int i = 0; i < 9 && tile == TILE_WALL; i++) {
        if (tile_grid_at(grid, x + i % 3 - 1, y + i / 3 - 1) != TILE_WALL) {
            return INK_WALL;
        }
    }
    return tile == TILE_WALL ? INK_NONE : (Ink)tile;
}

static void draw_row(Canvas *canvas, const Chart *chart, const TileGrid *grid, int y)
{
    static const uint32_t hexes[] = {
        [INK_FLOOR] = 0x1C2C47, [INK_LOW_WALL] = 0x364A6E, [INK_WALL] = 0x565FA0};
    int end = chart->left + chart->columns;
    int start = chart->left;
    Ink run = INK_NONE;
    for (int x = chart->left; x <= end; x++) {
        Ink ink = x < end ? ink_at(grid, x, y) : INK_NONE;
        if (ink == run) {
            continue;
        }
        if (run < INK_NONE) {
            paint_rect(
                canvas,
                chart_rect(chart, vec2((float)start, (float)y), vec2((float)x, (float)y + 1)),
                COLOR_HEX(hexes[run]));
        }
        start = x;
        run = ink;
    }
}

void chart_draw(Canvas *canvas, const Chart *chart)
{
    for (int y = chart->top; y < chart->top + chart->rows; y++) {
        draw_row(canvas, chart, chart->grid, y);
    }
}
