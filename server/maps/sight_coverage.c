#include "server/maps/sight_coverage.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/vision/sight.h"

typedef struct {
    float least, most; /* Of the lines of sight through a tile: see `slope_of`. */
} Slopes;

/* A broadphase: the tiles from which a body at one place might be seen, going by the tiles that are
 * wholly wall or crate. It never misses one, so it rules creatures out before any ray is cast. */
typedef struct {
    TileGrid tiles; /* Those under crates are walls here. */
    uint8_t *steps; /* By tile: 0 if it is not found, or else 1 more than its steps from sight. */
    int *found;
    int count;
    Box bounds; /* Of those found. */
    Slopes *row;
} Exposure;

enum { TILE_STEPS_MAX = UINT8_MAX - 1 };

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

static Exposure exposure_create(const Terrain *terrain)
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

static void exposure_destroy(Exposure *exposure)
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
    return (int)minf(ceilf(length_m), TILE_STEPS_MAX);
}

static void expose_tile(Exposure *exposure, int x, int y, int steps)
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
                expose_tile(exposure, x, y, 0);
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
                expose_tile(exposure, x, y, steps);
            }
        }
    }
}

/* Forgets the last place. It finds the tiles within `range_m` along each axis that see any of the
 * points, and those within `stray_m` of them along a line that no wall stops. */
static void exposure_measure(Exposure *exposure, const Vec2 *points, int count, float range_m,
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

/* False only if no eye within `stray_m` of this one can see the place. */
static bool exposure_allows(const Exposure *exposure, Vec2 eye, float stray_m)
{
    int x = floor_to_int(eye.x);
    int y = floor_to_int(eye.y);
    if (!tile_grid_contains(&exposure->tiles, x, y)) {
        return false;
    }
    int steps = exposure->steps[y * exposure->tiles.width + x];
    return steps > 0 && steps - 1 <= steps_within(stray_m);
}

#define SAMPLE_SPACING_M 0.5F
#define SWAY_DEG 30.0F       /* Added to a field of view: nobody faces exactly as planned. */
#define FLOCK_ROAM_M 3.0F    /* How far one of a flock strays from its post. */
#define SQUAD_SPACINGS 2.5F  /* From a squad's leader to the tip of its wedge. */
#define SHORT_OF_A_WALL 0.8F /* Of the way to it. */
#define FULL_CIRCLE_DEG 360.0F

/* A step of an index's budget is a few nanoseconds. */
enum {
    STEPS_PER_RAY = 20,
    STEPS_PER_TILE = 10,
    STEPS_PER_LEG = 4,
    STEPS_FOR_ANY_MAP = 10000000,
    STEPS_PER_OBJECT = 100000, /* Or point of a route. */
    STEPS_MAX = 1000000000,
};

struct CoverageIndex {
    Coverage coverage;
    Exposure exposure;
    int *creatures;    /* Indices of the map's objects. */
    Box *route_bounds; /* The bounds of each one's route. */
    int creature_count;
    float range_m, stray_m; /* The greatest of any creature. */
    int64_t steps_left;
};

/* The points of a body that are looked for, in radii from its centre. */
static const Vec2 rim[] = {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};

typedef struct {
    float fov_deg;
    float range_m;
} Eyes;

static Eyes eyes_of(const Tuning *tuning, const MapObject *creature)
{
    CreatureStats standard = kind_stats(creature->kind, tuning);
    return (Eyes){(float)spawn_keys_get(&creature->keys, SPAWN_FOV, standard.fov_deg) +
                      standard.sweep_deg,
                  (float)spawn_keys_get(&creature->keys, SPAWN_RANGE, standard.range_m)};
}

Cone coverage_cone(const Coverage *coverage, const MapObject *creature, Vec2 eye, float facing_deg)
{
    Eyes eyes = eyes_of(coverage->tuning, creature);
    return cone_make(eye, facing_deg, eyes.fov_deg, eyes.range_m);
}

/* One creature's sight, with room for all that is not fixed about it. */
typedef struct {
    const Terrain *terrain;
    Eyes eyes;
    float stray_m;        /* How far it may be from its post or route. */
    float reach_m;        /* From there to the centre of the furthest body that it could see. */
    CoverageIndex *index; /* Optional. */
} Observer;

static Observer observer_of(const Coverage *coverage, const MapObject *creature)
{
    Observer observer = {.terrain = coverage->terrain, .eyes = eyes_of(coverage->tuning, creature)};
    observer.eyes.fov_deg += SWAY_DEG;
    if (creature->role == MAP_SQUAD) {
        observer.stray_m = SQUAD_SPACINGS * coverage->tuning->squad_spacing;
    } else if (kind_info(creature->kind)->placement == PLACEMENT_FLOCK) {
        observer.stray_m = FLOCK_ROAM_M;
    }
    observer.reach_m = observer.eyes.range_m + observer.stray_m + kind_radius_m(KIND_PLAYER);
    return observer;
}

static void spend(const Observer *observer, int steps)
{
    if (observer->index) {
        observer->index->steps_left -= steps;
    }
}

static bool is_ruled_out(const Observer *observer, Vec2 eye, float stray_m)
{
    spend(observer, 1);
    return observer->index && (observer->index->steps_left < 0 ||
                               !exposure_allows(&observer->index->exposure, eye, stray_m));
}

static bool sees_body(const Observer *observer, Cone cone, Vec2 place)
{
    if (is_ruled_out(observer, cone.eye, 0)) {
        return false;
    }
    float radius = kind_radius_m(KIND_PLAYER);
    for (int i = 0; i < COUNT_OF(rim); i++) {
        Vec2 point = vec2_add_scaled(place, rim[i], radius);
        bool in_cone = cone_contains(cone, point);
        spend(observer, in_cone ? STEPS_PER_RAY : 1);
        if (in_cone && sight_is_clear(observer->terrain, cone.eye, point)) {
            return true;
        }
    }
    return false;
}

/* From the cone's eye, or from anywhere that the creature can stray to from there. */
static bool sees_from_near(const Observer *observer, Cone cone, Vec2 place)
{
    if (is_ruled_out(observer, cone.eye, observer->stray_m)) {
        return false;
    }
    if (sees_body(observer, cone, place)) {
        return true;
    }
    Vec2 home = cone.eye;
    for (int degrees = 0; observer->stray_m > 0 && degrees < 360; degrees += 45) {
        spend(observer, STEPS_PER_RAY);
        Vec2 farthest = vec2_add(home, vec2_from_angle(observer->stray_m, (float)degrees));
        TerrainHit hit = terrain_ray(observer->terrain, home, farthest, RAY_SIGHT);
        cone.eye = vec2_lerp(home, farthest, hit.hit ? hit.fraction * SHORT_OF_A_WALL : 1);
        if (sees_body(observer, cone, place)) {
            return true;
        }
    }
    return false;
}

static bool sees_along(const Observer *observer, Vec2 from, Vec2 to, Vec2 place)
{
    spend(observer, STEPS_PER_LEG);
    if (observer->index &&
        !box_overlaps(box_of_sweep((Circle){from, 0}, to), observer->index->exposure.bounds)) {
        return false;
    }
    Vec2 heading = vec2_direction(from, to);
    Vec2 local = vec2_to_frame(vec2_sub(place, from), heading);
    float first_m = maxf(local.x - observer->reach_m, 0);
    float last_m = minf(local.x + observer->reach_m, vec2_distance(from, to));
    if (fabsf(local.y) > observer->reach_m || first_m >= last_m) {
        return false;
    }
    Cone cone =
        cone_make(from, vec2_angle(heading), observer->eyes.fov_deg, observer->eyes.range_m);
    for (int i = 0; i <= (int)((last_m - first_m) / SAMPLE_SPACING_M); i++) {
        cone.eye = vec2_add_scaled(from, heading, first_m + (float)i * SAMPLE_SPACING_M);
        if (vec2_within(cone.eye, place, observer->reach_m) &&
            sees_from_near(observer, cone, place)) {
            return true;
        }
    }
    return false;
}

static bool sees_from_stops(const Observer *observer, const Map *map, const MapObject *creature,
                            Vec2 place)
{
    /* At a point of its route it may turn either way. */
    bool walks = creature->route_count > 0;
    float fov_deg = walks ? FULL_CIRCLE_DEG : observer->eyes.fov_deg;
    for (int i = 0; i < max_int(creature->route_count, 1); i++) {
        Vec2 eye = walks ? map_route_point(map, creature, i) : creature->position;
        if (vec2_within(eye, place, observer->reach_m) &&
            !is_ruled_out(observer, eye, observer->stray_m) &&
            sees_from_near(observer,
                           cone_make(eye, creature->facing_deg, fov_deg, observer->eyes.range_m),
                           place)) {
            return true;
        }
    }
    return false;
}

static bool sees_ever(const Observer *observer, const Map *map, const MapObject *creature,
                      Vec2 place)
{
    if (sees_from_stops(observer, map, creature, place)) {
        return true;
    }
    for (int i = 0; i < map_route_legs(creature); i++) {
        Vec2 start = map_route_point(map, creature, i);
        Vec2 end = map_route_point(map, creature, i + 1);
        if (sees_along(observer, start, end, place) ||
            (!creature->route_loops && sees_along(observer, end, start, place))) {
            return true;
        }
    }
    return false;
}

bool coverage_sees_from_stops(const Coverage *coverage, const MapObject *creature, Vec2 place)
{
    if (map_object_creatures(creature) == 0) {
        return false;
    }
    Observer observer = observer_of(coverage, creature);
    return sees_from_stops(&observer, coverage->map, creature, place);
}

bool coverage_sees(const Coverage *coverage, const MapObject *creature, Vec2 place)
{
    if (map_object_creatures(creature) == 0) {
        return false;
    }
    Observer observer = observer_of(coverage, creature);
    return sees_ever(&observer, coverage->map, creature, place);
}

const MapObject *coverage_find(const Coverage *coverage, Vec2 place)
{
    for (int i = 0; i < coverage->map->object_count; i++) {
        if (coverage_sees(coverage, &coverage->map->objects[i], place)) {
            return &coverage->map->objects[i];
        }
    }
    return NULL;
}

CoverageIndex *coverage_index_create(Coverage coverage)
{
    const Map *map = coverage.map;
    int64_t steps =
        STEPS_FOR_ANY_MAP + (int64_t)STEPS_PER_OBJECT * (map->object_count + map->point_count);
    CoverageIndex *index = NEW(CoverageIndex);
    *index = (CoverageIndex){.coverage = coverage,
                             .exposure = exposure_create(coverage.terrain),
                             .creatures = NEW_ARRAY(int, map->object_count + 1),
                             .route_bounds = NEW_ARRAY(Box, map->object_count + 1),
                             .steps_left = steps < STEPS_MAX ? steps : STEPS_MAX};
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *creature = &map->objects[i];
        if (map_object_creatures(creature) == 0) {
            continue;
        }
        Observer observer = observer_of(&coverage, creature);
        index->range_m = maxf(index->range_m, observer.eyes.range_m);
        index->stray_m = maxf(index->stray_m, observer.stray_m);
        Polygon route = {&creature->position, 1};
        if (creature->route_count > 0) {
            route = (Polygon){&map->points[creature->route_first], creature->route_count};
        }
        index->route_bounds[index->creature_count] = polygon_bounds(route);
        index->creatures[index->creature_count++] = i;
    }
    return index;
}

void coverage_index_destroy(CoverageIndex *index)
{
    exposure_destroy(&index->exposure);
    free(index->creatures);
    free(index->route_bounds);
    free(index);
}

bool coverage_index_find(CoverageIndex *index, Vec2 place, const MapObject **creature)
{
    *creature = NULL;
    if (index->steps_left < 0 || index->creature_count == 0) {
        return index->creature_count == 0;
    }
    Vec2 points[COUNT_OF(rim)];
    for (int i = 0; i < COUNT_OF(rim); i++) {
        points[i] = vec2_add_scaled(place, rim[i], kind_radius_m(KIND_PLAYER));
    }
    exposure_measure(&index->exposure, points, COUNT_OF(points), index->range_m, index->stray_m);
    index->steps_left -= (int64_t)index->exposure.count * STEPS_PER_TILE;
    const Map *map = index->coverage.map;
    for (int i = 0; i < index->creature_count && --index->steps_left >= 0; i++) {
        if (!box_overlaps(index->route_bounds[i], index->exposure.bounds)) {
            continue;
        }
        const MapObject *candidate = &map->objects[index->creatures[i]];
        Observer observer = observer_of(&index->coverage, candidate);
        observer.index = index;
        spend(&observer, STEPS_PER_LEG);
        if (sees_ever(&observer, map, candidate, place)) {
            *creature = candidate;
            return true;
        }
    }
    return index->steps_left >= 0;
}
