#include "shared/game/map/reach.h"

#include <stdlib.h>

#include "shared/base/memory.h"

enum { UNLABELLED = -1, SLIDES_MAX = 3 };

/* The same as the path finder's. */
#define ELBOW_ROOM_M 0.09F
#define STAND_SHIFT_M 0.75F

static bool find_stand(const Reach *reach, int x, int y, Vec2 *stand)
{
    Circle body = {tile_centre(x, y), reach->radius_m + ELBOW_ROOM_M};
    if (!terrain_push_out(reach->terrain, &body)) {
        body.radius = reach->radius_m;
        if (!terrain_push_out(reach->terrain, &body)) {
            return false;
        }
    }
    *stand = body.centre;
    return vec2_within(body.centre, tile_centre(x, y), STAND_SHIFT_M);
}

/* Where the body ends if it walks toward the point. */
static Vec2 approach(const Reach *reach, Circle body, Vec2 point)
{
    return terrain_slide(reach->terrain, body, vec2_sub(point, body.centre));
}

static bool can_step(const Reach *reach, Circle body, Vec2 to, bool is_diagonal)
{
    for (int slides = reach->slides && !is_diagonal ? SLIDES_MAX : 0;; slides--) {
        if (terrain_can_walk(reach->terrain, body, to)) {
            return true;
        }
        if (slides == 0) {
            return false;
        }
        body.centre = approach(reach, body, to);
    }
}

/* Returns the area. */
static int flood(Reach *reach, int first, int label, int *queue)
{
    Regions *regions = &reach->regions;
    int area = 0;
    queue[area++] = first;
    regions->labels[first] = label;
    for (int next = 0; next < area; next++) {
        Circle body = {reach->stands[queue[next]], reach->radius_m};
        for (int i = 0; i < 9; i++) {
            int x = queue[next] % regions->width + i % 3 - 1;
            int y = queue[next] / regions->width + i / 3 - 1;
            int index = y * regions->width + x;
            if (regions_at(regions, x, y) == UNLABELLED &&
                can_step(reach, body, reach->stands[index], i % 2 == 0)) {
                queue[area++] = index;
                regions->labels[index] = label;
            }
        }
    }
    return area;
}

Reach reach_create(const Terrain *terrain, EntityKind kind)
{
    const TileGrid *grid = terrain_tiles(terrain);
    int tiles = grid->width * grid->height;
    Reach reach = {{grid->width, grid->height, NEW_ARRAY(int, tiles), NEW_ARRAY(int, tiles + 1), 0},
                   NEW_ARRAY(Vec2, tiles),
                   terrain,
                   kind_radius_m(kind),
                   kind == KIND_PLAYER};
    Regions *regions = &reach.regions;
    for (int i = 0; i < tiles; i++) {
        bool is_open = grid->tiles[i] == TILE_FLOOR &&
                       find_stand(&reach, i % grid->width, i / grid->width, &reach.stands[i]);
        regions->labels[i] = is_open ? UNLABELLED : REGION_NONE;
    }
    int *queue = NEW_ARRAY(int, tiles);
    for (int i = 0; i < tiles; i++) {
        if (regions->labels[i] == UNLABELLED) {
            regions->count++;
            regions->areas[regions->count] = flood(&reach, i, regions->count, queue);
        }
    }
    free(queue);
    return reach;
}

void reach_destroy(Reach *reach)
{
    regions_destroy(&reach->regions);
    free(reach->stands);
    *reach = (Reach){0};
}

/* The `i`th of the nine tiles round the point, its own first. Returns its region. */
static int stand_near(const Reach *reach, Vec2 point, int i, Circle *body)
{
    int x = floor_to_int(point.x) + (i + 1) % 3 - 1;
    int y = floor_to_int(point.y) + (i / 3 + 1) % 3 - 1;
    int region = regions_at(&reach->regions, x, y);
    if (region != REGION_NONE) {
        *body = (Circle){reach->stands[y * reach->regions.width + x], reach->radius_m};
    }
    return region;
}

int reach_region_at(const Reach *reach, Vec2 point)
{
    Circle placed = {point, reach->radius_m};
    if (!terrain_push_out(reach->terrain, &placed)) {
        return REGION_NONE;
    }
    for (int i = 0; i < 9; i++) {
        Circle body;
        int region = stand_near(reach, placed.centre, i, &body);
        if (region != REGION_NONE && terrain_can_walk(reach->terrain, body, placed.centre)) {
            return region;
        }
    }
    return REGION_NONE;
}

bool reach_touches(const Reach *reach, int region, Vec2 point, float near_m)
{
    for (int i = 0; i < 9 && region != REGION_NONE; i++) {
        Circle body;
        if (stand_near(reach, point, i, &body) != region) {
            continue;
        }
        Vec2 end = approach(reach, body, point);
        if (vec2_within(end, point, near_m) &&
            !terrain_ray(reach->terrain, end, point, RAY_SIGHT).hit) {
            return true;
        }
    }
    return false;
}

bool reach_enters(const Reach *reach, int region, const Map *map, const MapObject *area)
{
    if (region == REGION_NONE) {
        return false;
    }
    for (int i = 0; i < 9; i++) {
        Circle body;
        if (stand_near(reach, area->position, i, &body) == region &&
            map_area_contains(map, area, approach(reach, body, area->position))) {
            return true;
        }
    }
    TileRange range = tile_grid_range(&map->tiles, map_object_box(area), 0);
    for (int y = range.min_y; y <= range.max_y; y++) {
        for (int x = range.min_x; x <= range.max_x; x++) {
            int index = y * reach->regions.width + x;
            if (reach->regions.labels[index] == region &&
                map_area_contains(map, area, reach->stands[index])) {
                return true;
            }
        }
    }
    return false;
}
