#include "shared/game/map/regions.h"

#include <stdlib.h>

#include "shared/base/memory.h"

enum { UNLABELLED = -1 };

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
static int flood(Regions *regions, int first, int label, int *queue)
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
        if (map_object_is(&map->objects[i], KIND_CRATE)) {
            close_tiles_under(&regions, shape_turned_box(map_object_turned_box(&map->objects[i])));
        }
    }
    int *queue = NEW_ARRAY(int, tiles);
    for (int i = 0; i < tiles; i++) {
        if (regions.labels[i] == UNLABELLED) {
            regions.count++;
            regions.areas[regions.count] = flood(&regions, i, regions.count, queue);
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
