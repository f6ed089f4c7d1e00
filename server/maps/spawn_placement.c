#include "server/maps/spawn_placement.h"

#include <float.h>
#include <stdlib.h>

#include "server/maps/regions.h"
#include "server/maps/sight_coverage.h"
#include "shared/base/memory.h"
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
} SpawnSite;

typedef struct {
    SpawnSite *items;
    int count, capacity;
} SpawnSites;

/* A random sample of the region's tiles, so that the cost does not grow with the map. */
static SpawnSites sample_sites(const Regions *regions, int region, const Terrain *terrain)
{
    SpawnSites sites = {0};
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
                memory_reserve(sites.items, &sites.capacity, sites.count + 1, sizeof(SpawnSite));
            sites.items[sites.count++] = (SpawnSite){body.centre, FLT_MAX};
        }
    }
    return sites;
}

/* Drops the sites that a creature sees from its post or a point of its route. That is most of the
 * watched ones, and quick; the rest are found as they come up. */
static void drop_plainly_seen(SpawnSites *sites, const Coverage *coverage)
{
    for (int i = 0; i < coverage->map->object_count; i++) {
        const MapObject *creature = &coverage->map->objects[i];
        for (int k = map_object_creatures(creature) > 0 ? sites->count - 1 : -1; k >= 0; k--) {
            if (coverage_sees_from_stops(coverage, creature, sites->items[k].position)) {
                sites->items[k] = sites->items[--sites->count];
            }
        }
    }
}

static void measure_gaps(SpawnSites *sites, Vec2 spawn)
{
    for (int i = 0; i < sites->count; i++) {
        SpawnSite *site = &sites->items[i];
        site->gap_squared = minf(site->gap_squared, vec2_distance_squared(site->position, spawn));
    }
}

/* NULL once every site is within `gap_m` of a spawn. */
static SpawnSite *most_isolated(const SpawnSites *sites, float gap_m)
{
    SpawnSite *best = NULL;
    for (int i = 0; i < sites->count; i++) {
        if (!best || sites->items[i].gap_squared > best->gap_squared) {
            best = &sites->items[i];
        }
    }
    return best && best->gap_squared >= gap_m * gap_m ? best : NULL;
}

/* With no `coverage`, any site will do. */
static int add_spawns(Map *map, SpawnSites *sites, int wanted, const Coverage *coverage)
{
    int existing = 0;
    for (int i = 0; i < map->object_count; i++) {
        if (map->objects[i].role == MAP_SPAWN) {
            measure_gaps(sites, map->objects[i].position);
            existing++;
        }
    }
    Vec2 middle = vec2((float)map->tiles.width / 2, (float)map->tiles.height / 2);
    int added = 0;
    while (added < wanted && map->object_count < MAP_OBJECTS_MAX) {
        SpawnSite *site =
            most_isolated(sites, existing + added < SPAWNS_LEAST ? CLOSE_GAP_M : ROOMY_GAP_M);
        if (!site) {
            break;
        }
        Vec2 place = site->position;
        *site = sites->items[--sites->count];
        if (!coverage || !coverage_find(coverage, place)) {
            map_add_object(map, MAP_SPAWN, place)->facing_deg = vec2_angle(vec2_sub(middle, place));
            measure_gaps(sites, place);
            added++;
        }
    }
    return added;
}

static int place_in_region(Map *map, const Regions *regions, int region, const Tuning *tuning)
{
    int wanted = clamp_int(regions->areas[region] / TILES_PER_SPAWN, SPAWNS_LEAST, SPAWNS_MOST);
    Terrain *terrain = map_build_obstacles(map);
    Coverage coverage = {map, terrain, tuning};
    SpawnSites sites = sample_sites(regions, region, terrain);
    drop_plainly_seen(&sites, &coverage);
    int added = add_spawns(map, &sites, wanted, &coverage);
    free(sites.items);
    if (map_count(map, MAP_SPAWN) == 0) {
        sites = sample_sites(regions, region, terrain);
        added = add_spawns(map, &sites, wanted, NULL);
        free(sites.items);
    }
    terrain_destroy(terrain);
    return added;
}

int spawns_place(Map *map, const Tuning *tuning)
{
    Regions regions = regions_create(map);
    int region = regions_main(&regions, map);
    int added = region == REGION_NONE ? 0 : place_in_region(map, &regions, region, tuning);
    regions_destroy(&regions);
    return added;
}

void spawns_assign_teams(Map *map, Vec2 across)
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
