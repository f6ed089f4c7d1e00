#include "client/hud/minimap.h"

enum { TILES_SHOWN_MAX = 80 };

typedef struct {
    int left, top, columns, rows; /* The tiles shown. */
    Rect area;
    float units_per_m;
} Chart;

static Chart chart_make(const HudContext *hud)
{
    const TileGrid *grid = &hud->view->map->tiles;
    Vec2 centre = hud->frame->camera->centre;
    Rect room = rect_inset(hud->layout.minimap, hud->layout.compact ? 5 : 8);
    Chart chart = {.columns = min_int(grid->width, TILES_SHOWN_MAX),
                   .rows = min_int(grid->height, TILES_SHOWN_MAX)};
    chart.left =
        clamp_int(floor_to_int(centre.x) - chart.columns / 2, 0, grid->width - chart.columns);
    chart.top = clamp_int(floor_to_int(centre.y) - chart.rows / 2, 0, grid->height - chart.rows);
    chart.units_per_m = room.width / (float)max_int(chart.columns, chart.rows);
    chart.area = rect_around(rect_centre(room), (float)chart.columns * chart.units_per_m,
                             (float)chart.rows * chart.units_per_m);
    return chart;
}

/* What is beyond the chart is held at its border. */
static Vec2 chart_point(const Chart *chart, Vec2 place)
{
    float x = clampf(place.x - (float)chart->left, 0, (float)chart->columns);
    float y = clampf(place.y - (float)chart->top, 0, (float)chart->rows);
    return vec2(chart->area.x + x * chart->units_per_m, chart->area.y + y * chart->units_per_m);
}

static Rect chart_rect(const Chart *chart, Vec2 from, Vec2 to)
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

static void draw_blip(const HudContext *hud, Vec2 at, const EntityView *entity)
{
    Canvas *canvas = hud->canvas;
    if (entity->kind == KIND_TREASURE || (entity->flags & ENTITY_CARRYING) != 0) {
        icon_draw(canvas, icon_gem, at, 4.5F, PALETTE_GOLD);
    } else if (entity->kind == KIND_PING) {
        paint_ring(canvas, at, 3 + 3 * ease_pulse(hud->clock_s, 1.5F), 1.5F,
                   palette_seat(hud->view, entity->seat));
    } else if (entity->kind == KIND_PLAYER) {
        paint_disc(canvas, at, 2.6F,
                   color_fade(palette_seat(hud->view, entity->seat),
                              world_renderer_presence(hud->frame->renderer, entity)));
    } else if (kind_is_creature(entity->kind) && kind_is_hostile(entity->kind)) {
        icon_draw_pointer(canvas, at, vec2_from_angle(1, entity->facing_deg), 3.2F, PALETTE_DANGER);
    }
}

void minimap_draw(const HudContext *hud)
{
    Canvas *canvas = hud->canvas;
    const View *view = hud->view;
    Chart chart = chart_make(hud);
    panel_draw(canvas, hud->layout.minimap);

    for (int y = chart.top; y < chart.top + chart.rows; y++) {
        draw_row(canvas, &chart, &view->map->tiles, y);
    }
    Box seen = camera_bounds(hud->frame->camera, 0);
    paint_rect(canvas, chart_rect(&chart, seen.min, seen.max), color_fade(PALETTE_TEXT, 0.07F));
    for (int i = 0;
         i < view->map->object_count && (mode_info(view->round.mode)->needs & FEATURE_EXIT); i++) {
        if (view->map->objects[i].role == MAP_EXIT) {
            icon_draw(canvas, icon_exit, chart_point(&chart, view->map->objects[i].position), 6,
                      PALETTE_GOOD);
        }
    }
    for (int i = 0; i < view->entity_count; i++) {
        draw_blip(hud, chart_point(&chart, view->entities[i].position), &view->entities[i]);
    }
    if (hud->body != NULL) {
        icon_draw_pointer(canvas, chart_point(&chart, hud->body->position),
                          vec2_from_angle(1, hud->body->facing_deg), 5.5F, PALETTE_WHITE);
    }
}
