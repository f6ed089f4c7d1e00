#include "shared/game/map/scatter.h"

#include <float.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/game/map/regions.h"
#include "shared/game/map/watch.h"
#include "shared/math/rng.h"

enum {
    SPAWNS_LEAST = 12,
    SPAWNS_MOST = 512,
    TILES_PER_SPAWN = 150,
    SITES_SAMPLED = 3000,
};

/* Spawns are packed closely only to make up SPAWNS_LEAST. */
#define CLOSE_GAP_M 2.0F
#define ROOMY_GAP_M 6.0F

typedef struct {
    Vec2 position;
    float gap_squared; /* To the nearest spawn. */
} Site;

typedef struct {
    Site *items;
    int count, capacity;
} Sites;

/* A random sample of the region's tiles, so that the cost does not grow with the map. */
static Sites sample_sites(const Regions *regions, int region, const Terrain *terrain)
{
    Sites sites = {0};
    Rng rng = rng_make(0);
    for (int i = 0; i < regions->width * regions->height; i++) {
        if (regions->labels[i] != region ||
            rng_below(&rng, regions->areas[region]) >= SITES_SAMPLED) {
            continue;
        }
        Circle body = {tile_centre(i % regions->width, i / regions->width),
                       kind_radius_m(KIND_PLAYER)};
        if (terrain_depth(terrain, body, 0) == 0) {
            sites.items =
                memory_reserve(sites.items, &sites.capacity, sites.count + 1, sizeof(Site));
            sites.items[sites.count++] = (Site){body.centre, FLT_MAX};
        }
    }
    return sites;
}

/* Moves the unwatched sites to the front, and returns how many they are. */
static int sort_unwatched_first(Sites *sites, const Watch *watch)
{
    int unwatched = sites->count;
    for (int i = 0; i < watch->map->object_count; i++) {
        const MapObject *creature = &watch->map->objects[i];
        for (int k = map_object_creatures(creature) > 0 ? unwatched - 1 : -1; k >= 0; k--) {
            Site site = sites->items[k];
            if (watch_covers(watch, creature, site.position)) {
                sites->items[k] = sites->items[--unwatched];
                sites->items[unwatched] = site;
            }
        }
    }
    return unwatched;
}

static void measure_gaps(Sites *sites, Vec2 spawn)
{
    for (int i = 0; i < sites->count; i++) {
        Site *site = &sites->items[i];
        site->gap_squared = minf(site->gap_squared, vec2_distance_squared(site->position, spawn));
    }
}

/* NULL once every site is within `gap_m` of a spawn. */
static const Site *loneliest(const Sites *sites, float gap_m)
{
    const Site *best = NULL;
    for (int i = 0; i < sites->count; i++) {
        if (!best || sites->items[i].gap_squared > best->gap_squared) {
            best = &sites->items[i];
        }
    }
    return best && best->gap_squared >= gap_m * gap_m ? best : NULL;
}

static int add_spawns(Map *map, Sites *sites, int wanted)
{
    for (int i = 0; i < map->object_count; i++) {
        if (map->objects[i].role == MAP_SPAWN) {
            measure_gaps(sites, map->objects[i].position);
        }
    }
    Vec2 middle = vec2((float)map->tiles.width / 2, (float)map->tiles.height / 2);
    int existing = map_count(map, MAP_SPAWN);
    int added = 0;
    for (; added < wanted; added++) {
        const Site *site =
            loneliest(sites, existing + added < SPAWNS_LEAST ? CLOSE_GAP_M : ROOMY_GAP_M);
        if (!site) {
            break;
        }
        MapObject *spawn = map_add_object(map, MAP_SPAWN, site->position);
        spawn->facing_deg = vec2_angle(vec2_sub(middle, spawn->position));
        measure_gaps(sites, spawn->position);
    }
    return added;
}

int scatter_spawns(Map *map, const Tuning *tuning)
{
    Regions regions = regions_create(map);
    int region = regions_main(&regions, map);
    int added = 0;
    if (region != REGION_NONE) {
        Terrain *terrain = map_build_obstacles(map);
        Sites sites = sample_sites(&regions, region, terrain);
        int unwatched = sort_unwatched_first(&sites, &(Watch){map, terrain, tuning});
        if (unwatched > 0 || map_count(map, MAP_SPAWN) > 0) {
            sites.count = unwatched;
        }
        int wanted = clamp_int(regions.areas[region] / TILES_PER_SPAWN, SPAWNS_LEAST, SPAWNS_MOST);
        added = add_spawns(map, &sites, min_int(wanted, MAP_OBJECTS_MAX - map->object_count));
        free(sites.items);
        terrain_destroy(terrain);
    }
    regions_destroy(&regions);
    return added;
}

void scatter_sides(Map *map, Vec2 across)
{
    float least = FLT_MAX;
    float most = -FLT_MAX;
    for (int i = 0; i < map->object_count; i++) {
        if (map->objects[i].role == MAP_SPAWN) {
            least = minf(least, vec2_dot(map->objects[i].position, across));
            most = maxf(most, vec2_dot(map->objects[i].position, across));
        }
    }
    for (int i = 0; least < most && i < map->object_count; i++) {
        MapObject *spawn = &map->objects[i];
        if (spawn->role == MAP_SPAWN) {
            bool near = vec2_dot(spawn->position, across) < (least + most) / 2;
            spawn->team = near ? TEAM_BLUE : TEAM_ORANGE;
        }
    }
}
