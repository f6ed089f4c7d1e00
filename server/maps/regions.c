#include "server/maps/regions.h"

#include <stdlib.h>

#include "shared/ai/tile_anchor.h"
#include "shared/base/memory.h"

enum { UNLABELLED = -1, SLIDES_MAX = 3 };

static const struct {
    int x, y;
} steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

int regions_at(const Regions *regions, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < regions->width && y < regions->height;
    return inside ? regions->labels[y * regions->width + x] : REGION_NONE;
}

static void close_tiles_under(Regions *regions, Shape crate)
{
    float radius = kind_radius_m(KIND_PLAYER);
    Box bounds = shape_bounds(crate);
    for (int y = floor_to_int(bounds.min.y); y <= floor_to_int(bounds.max.y); y++) {
        for (int x = floor_to_int(bounds.min.x); x <= floor_to_int(bounds.max.x); x++) {
            if (regions_at(regions, x, y) != REGION_NONE &&
                shape_overlaps(crate, shape_circle((Circle){tile_centre(x, y), radius}))) {
                regions->labels[y * regions->width + x] = REGION_NONE;
            }
        }
    }
}

/* Returns the area. */
static int flood_by_tiles(Regions *regions, int first, int label, int *queue)
{
    int area = 0;
    queue[area++] = first;
    regions->labels[first] = label;
    for (int next = 0; next < area; next++) {
        for (int i = 0; i < COUNT_OF(steps); i++) {
            int x = queue[next] % regions->width + steps[i].x;
            int y = queue[next] / regions->width + steps[i].y;
            if (regions_at(regions, x, y) == UNLABELLED) {
                queue[area++] = y * regions->width + x;
                regions->labels[y * regions->width + x] = label;
            }
        }
    }
    return area;
}

Regions regions_create(const Map *map)
{
    int tiles = map->tiles.width * map->tiles.height;
    Regions regions = {map->tiles.width, map->tiles.height, NEW_ARRAY(int, tiles),
                       NEW_ARRAY(int, tiles + 1), 0};
    for (int i = 0; i < tiles; i++) {
        regions.labels[i] = map->tiles.tiles[i] == TILE_FLOOR ? UNLABELLED : REGION_NONE;
    }
    for (int i = 0; i < map->object_count; i++) {
        if (map_object_is_box_obstacle(&map->objects[i])) {
            close_tiles_under(&regions, shape_turned_box(map_object_turned_box(&map->objects[i])));
        }
    }
    int *queue = NEW_ARRAY(int, tiles);
    for (int i = 0; i < tiles; i++) {
        if (regions.labels[i] == UNLABELLED) {
            regions.count++;
            regions.areas[regions.count] = flood_by_tiles(&regions, i, regions.count, queue);
        }
    }
    free(queue);
    return regions;
}

void regions_destroy(Regions *regions)
{
    free(regions->labels);
    free(regions->areas);
    *regions = (Regions){0};
}

/* The region from which a body can touch the point, or REGION_NONE. */
static int regions_touching(const Regions *regions, const Map *map, Vec2 point)
{
    int x = floor_to_int(point.x);
    int y = floor_to_int(point.y);
    int region = regions_at(regions, x, y);
    if (region != REGION_NONE || tile_grid_at(&map->tiles, x, y) != TILE_FLOOR) {
        return region;
    }
    /* A crate covers the centre of this tile, but perhaps not the point. */
    for (int i = 0; i < COUNT_OF(steps); i++) {
        int beside = regions_at(regions, x + steps[i].x, y + steps[i].y);
        region = regions->areas[beside] > regions->areas[region] ? beside : region;
    }
    return region;
}

int regions_busiest(const Regions *regions, const int *counts)
{
    int best = REGION_NONE;
    for (int region = 1; region <= regions->count; region++) {
        bool larger = regions->areas[region] > regions->areas[best];
        if (best == REGION_NONE || counts[region] > counts[best] ||
            (counts[region] == counts[best] && larger)) {
            best = region;
        }
    }
    return best;
}

int regions_main(const Regions *regions, const Map *map)
{
    int *spawns = NEW_ARRAY(int, regions->count + 1);
    for (int i = 0; i < map->object_count; i++) {
        if (map->objects[i].role == MAP_SPAWN) {
            spawns[regions_touching(regions, map, map->objects[i].position)]++;
        }
    }
    int best = regions_busiest(regions, spawns);
    free(spawns);
    return best;
}

/* Where the body ends if it walks toward the point. */
static Vec2 approach(const WalkGrid *walk, Circle body, Vec2 point)
{
    return terrain_slide(walk->terrain, body, vec2_sub(point, body.centre));
}

static bool can_step(const WalkGrid *walk, Circle body, Vec2 to, bool is_diagonal)
{
    for (int slides = walk->slides && !is_diagonal ? SLIDES_MAX : 0;; slides--) {
        if (terrain_can_walk(walk->terrain, body, to)) {
            return true;
        }
        if (slides == 0) {
            return false;
        }
        body.centre = approach(walk, body, to);
    }
}

/* Returns the area. */
static int flood_by_walking(WalkGrid *walk, int first, int label, int *queue)
{
    Regions *regions = &walk->regions;
    int area = 0;
    queue[area++] = first;
    regions->labels[first] = label;
    for (int next = 0; next < area; next++) {
        Circle body = {walk->stands[queue[next]], walk->radius_m};
        for (int i = 0; i < 9; i++) {
            int x = queue[next] % regions->width + i % 3 - 1;
            int y = queue[next] / regions->width + i / 3 - 1;
            int index = y * regions->width + x;
            if (regions_at(regions, x, y) == UNLABELLED &&
                can_step(walk, body, walk->stands[index], i % 2 == 0)) {
                queue[area++] = index;
                regions->labels[index] = label;
            }
        }
    }
    return area;
}

WalkGrid walk_grid_create(const Terrain *terrain, EntityKind kind)
{
    const TileGrid *grid = terrain_tiles(terrain);
    int tiles = grid->width * grid->height;
    WalkGrid walk = {
        {grid->width, grid->height, NEW_ARRAY(int, tiles), NEW_ARRAY(int, tiles + 1), 0},
        NEW_ARRAY(Vec2, tiles),
        terrain,
        kind_radius_m(kind),
        kind == KIND_PLAYER};
    Regions *regions = &walk.regions;
    for (int i = 0; i < tiles; i++) {
        Circle body = {tile_centre(i % grid->width, i / grid->width), walk.radius_m};
        bool is_open = grid->tiles[i] == TILE_FLOOR && stand_find(terrain, body, &walk.stands[i]);
        regions->labels[i] = is_open ? UNLABELLED : REGION_NONE;
    }
    int *queue = NEW_ARRAY(int, tiles);
    for (int i = 0; i < tiles; i++) {
        if (regions->labels[i] == UNLABELLED) {
            regions->count++;
            regions->areas[regions->count] = flood_by_walking(&walk, i, regions->count, queue);
        }
    }
    free(queue);
    return walk;
}

void walk_grid_destroy(WalkGrid *walk)
{
    regions_destroy(&walk->regions);
    free(walk->stands);
    *walk = (WalkGrid){0};
}

/* The `i`th of the nine tiles round the point, its own first. Returns its region. */
static int stand_near(const WalkGrid *walk, Vec2 point, int i, Circle *body)
{
    int x = floor_to_int(point.x) + (i + 1) % 3 - 1;
    int y = floor_to_int(point.y) + (i / 3 + 1) % 3 - 1;
    int region = regions_at(&walk->regions, x, y);
    if (region != REGION_NONE) {
        *body = (Circle){walk->stands[y * walk->regions.width + x], walk->radius_m};
    }
    return region;
}

int walk_grid_region_at(const WalkGrid *walk, Vec2 point)
{
    Circle placed = {point, walk->radius_m};
    if (!terrain_push_out(walk->terrain, &placed)) {
        return REGION_NONE;
    }
    for (int i = 0; i < 9; i++) {
        Circle body;
        int region = stand_near(walk, placed.centre, i, &body);
        if (region != REGION_NONE && terrain_can_walk(walk->terrain, body, placed.centre)) {
            return region;
        }
    }
    return REGION_NONE;
}

bool walk_grid_touches(const WalkGrid *walk, int region, Vec2 point, float near_m)
{
    for (int i = 0; i < 9 && region != REGION_NONE; i++) {
        Circle body;
        if (stand_near(walk, point, i, &body) != region) {
            continue;
        }
        Vec2 end = approach(walk, body, point);
        if (vec2_within(end, point, near_m) &&
            !terrain_ray(walk->terrain, end, point, RAY_SIGHT).hit) {
            return true;
        }
    }
    return false;
}

bool walk_grid_enters(const WalkGrid *walk, int region, const Map *map, const MapObject *area)
{
    if (region == REGION_NONE) {
        return false;
    }
    for (int i = 0; i < 9; i++) {
        Circle body;
        if (stand_near(walk, area->position, i, &body) == region &&
            map_area_contains(map, area, approach(walk, body, area->position))) {
            return true;
        }
    }
    TileRange range = tile_grid_range(&map->tiles, map_object_box(area), 0);
    for (int y = range.min_y; y <= range.max_y; y++) {
        for (int x = range.min_x; x <= range.max_x; x++) {
            int index = y * walk->regions.width + x;
            if (walk->regions.labels[index] == region &&
                map_area_contains(map, area, walk->stands[index])) {
                return true;
            }
        }
    }
    return false;
}
