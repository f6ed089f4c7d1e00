#include "shared/game/map/exposure.h"

#include <stdlib.h>

#include "shared/base/memory.h"

enum { STEPS_MAX = UINT8_MAX - 1 };

#define ROUNDING 0.0001F

static const Slopes NO_SLOPES = {2, -1};

static void wall_up_under(TileGrid *tiles, TurnedBox crate)
{
    TileRange range = tile_grid_range(tiles, shape_bounds(shape_turned_box(crate)), 0);
    for (int y = range.min_y; y <= range.max_y; y++) {
        for (int x = range.min_x; x <= range.max_x; x++) {
            bool covered = true;
            for (int i = 0; i < 4 && covered; i++) {
                Vec2 corner = vec2((float)(x + (i & 1)), (float)(y + (i >> 1)));
                covered = turned_box_gap(crate, corner).distance <= 0;
            }
            if (covered) {
                tile_grid_set(tiles, x, y, TILE_WALL);
            }
        }
    }
}

Exposure exposure_create(const Terrain *terrain)
{
    TileGrid tiles = tile_grid_copy(terrain_tiles(terrain));
    for (int i = 0; i < terrain_obstacle_count(terrain); i++) {
        if (terrain_obstacle(terrain, i)->kind == OBSTACLE_CRATE) {
            wall_up_under(&tiles, terrain_obstacle(terrain, i)->box);
        }
    }
    int count = tiles.width * tiles.height;
    return (Exposure){.tiles = tiles,
                      .steps = NEW_ARRAY(uint8_t, count),
                      .found = NEW_ARRAY(int, count),
                      .row = NEW_ARRAY(Slopes, tiles.width + 1)};
}

void exposure_destroy(Exposure *exposure)
{
    tile_grid_destroy(&exposure->tiles);
    free(exposure->steps);
    free(exposure->found);
    free(exposure->row);
    *exposure = (Exposure){0};
}

/* A line of this length ends within so many steps to any of the eight tiles round the last. */
static int steps_within(float length_m)
{
    return (int)minf(ceilf(length_m), STEPS_MAX);
}

static void add(Exposure *exposure, int x, int y, int steps)
{
    int index = y * exposure->tiles.width + x;
    if (exposure->steps[index] == 0) {
        exposure->steps[index] = (uint8_t)(steps + 1);
        exposure->found[exposure->count++] = index;
        Box *bounds = &exposure->bounds;
        bounds->min = vec2(minf(bounds->min.x, (float)x), minf(bounds->min.y, (float)y));
        bounds->max = vec2(maxf(bounds->max.x, (float)x + 1), maxf(bounds->max.y, (float)y + 1));
    }
}

/* Within a quadrant: 0 along its x axis, rising to 1 along its y axis. */
static float slope_of(float x, float y, float at_origin)
{
    x = maxf(x, 0);
    y = maxf(y, 0);
    return x + y > 0 ? y / (x + y) : at_origin;
}

/* Shadow casting, with one span of slopes a tile: a line enters it from the tile before it in its
 * row or its column. `step_x` and `step_y` are 1 or -1. */
static void cast_quadrant(Exposure *exposure, Vec2 from, int step_x, int step_y, int range)
{
    int origin_x = floor_to_int(from.x);
    int origin_y = floor_to_int(from.y);
    Vec2 within = vec2_sub(from, vec2((float)origin_x, (float)origin_y));
    within = vec2(step_x > 0 ? within.x : 1 - within.x, step_y > 0 ? within.y : 1 - within.y);
    Slopes *row = exposure->row;
    row[0] = (Slopes){0, 1};
    for (int down = 0, first = 0, last = 0; down <= range && first <= last; down++) {
        Slopes before = NO_SLOPES;
        int last_above = last;
        int across = first;
        first = range + 1;
        last = -1;
        for (; across <= range && (across <= last_above || before.least <= before.most); across++) {
            Slopes above = across <= last_above ? row[across] : NO_SLOPES;
            Vec2 near = vec2((float)across - within.x, (float)down - within.y);
            Slopes own = {
                maxf(minf(above.least, before.least), slope_of(near.x + 1, near.y, 0) - ROUNDING),
                minf(maxf(above.most, before.most), slope_of(near.x, near.y + 1, 1) + ROUNDING)};
            int x = origin_x + step_x * across;
            int y = origin_y + step_y * down;
            bool is_lit =
                own.least <= own.most && tile_grid_at(&exposure->tiles, x, y) != TILE_WALL;
            if (is_lit) {
                add(exposure, x, y, 0);
                first = min_int(first, across);
                last = across;
            }
            before = row[across] = is_lit ? own : NO_SLOPES;
        }
    }
}

static void spread(Exposure *exposure, int steps_most)
{
    int width = exposure->tiles.width;
    for (int next = 0; next < exposure->count; next++) {
        int index = exposure->found[next];
        int steps = exposure->steps[index];
        for (int i = 0; i < 9 && steps <= steps_most; i++) {
            int x = index % width + i % 3 - 1;
            int y = index / width + i / 3 - 1;
            if (tile_grid_at(&exposure->tiles, x, y) != TILE_WALL) {
                add(exposure, x, y, steps);
            }
        }
    }
}

void exposure_measure(Exposure *exposure, const Vec2 *points, int count, float range_m,
                      float stray_m)
{
    for (; exposure->count > 0; exposure->count--) {
        exposure->steps[exposure->found[exposure->count - 1]] = 0;
    }
    exposure->bounds = box_around(points[0], 0);
    for (int i = 0; i < 4 * count; i++) {
        cast_quadrant(exposure, points[i / 4], i & 1 ? 1 : -1, i & 2 ? 1 : -1, (int)range_m + 2);
    }
    spread(exposure, steps_within(stray_m));
}

bool exposure_allows(const Exposure *exposure, Vec2 eye, float stray_m)
{
    int x = floor_to_int(eye.x);
    int y = floor_to_int(eye.y);
    if (!tile_grid_contains(&exposure->tiles, x, y)) {
        return false;
    }
    int steps = exposure->steps[y * exposure->tiles.width + x];
    return steps > 0 && steps - 1 <= steps_within(stray_m);
}
