#include "shared/game/map/check.h"

#include <stdio.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/game/map/reach.h"
#include "shared/game/map/scatter.h"
#include "shared/game/map/watch.h"

enum { FLOOR_TILES_LEAST = 4 };
enum { ROOM_UNKNOWN, ROOM_ENOUGH, ROOM_TOO_LITTLE };

#define TOUCH_M 0.01F  /* A body may reach this far into a wall. */
#define NUDGE_MAX_M 2  /* How far a spawn or creature is moved to get it out of a wall. */
#define PASS_BY_M 1.0F /* A patrol that comes this near to a point has done its duty. */

/* Where bodies of one kind can go. */
typedef struct {
    Reach cleared;  /* Once every barrel is shot. */
    Reach standing; /* As a round begins. Empty if the map has no barrels. */
    Vec2 *barriers; /* For each region of `standing`, a barrel at its border, or zero. */
} Ways;

typedef struct {
    Map *map;
    Terrain *terrain;           /* As a round begins. */
    Terrain *cleared;           /* With no barrels. */
    Ways ways[KIND_COUNT];      /* Each is made when it is first needed. */
    int main_region;            /* Of the players' cleared ways: where a heist is played. */
    int start_region;           /* Of their standing ways: the part of that with the most spawns. */
    uint8_t *rooms[KIND_COUNT]; /* By tile. */
    Notes *warnings;
} Check;

/* False to remove the object from the map. */
typedef bool Inspection(Check *check, MapObject *object);

MapLabel map_label(const MapObject *object)
{
    MapLabel label;
    const char *name = object->keys.name;
    snprintf(label.text, sizeof label.text, "%s%s%s%s at (%.1f, %.1f)", map_object_class(object),
             *name ? " \"" : "", name, *name ? "\"" : "", object->position.x, object->position.y);
    return label;
}

static void inspect_all(Check *check, Inspection *inspect)
{
    Map *map = check->map;
    int kept = 0;
    for (int i = 0; i < map->object_count; i++) {
        if (inspect(check, &map->objects[i])) {
            map->objects[kept++] = map->objects[i];
        }
    }
    map->object_count = kept;
}

/* A barrel that stands between two regions is a barrier to both. */
static Vec2 *find_barriers(const Reach *standing)
{
    const Regions *regions = &standing->regions;
    Vec2 *barriers = NEW_ARRAY(Vec2, regions->count + 1);
    for (int i = 0; i < terrain_obstacle_count(standing->terrain); i++) {
        const Obstacle *barrel = terrain_obstacle(standing->terrain, i);
        if (barrel->kind != OBSTACLE_BARREL) {
            continue;
        }
        Vec2 place = barrel->circle.centre;
        int first = REGION_NONE;
        for (int k = 0; k < 25; k++) {
            int region = regions_at(regions, floor_to_int(place.x) + k % 5 - 2,
                                    floor_to_int(place.y) + k / 5 - 2);
            first = first == REGION_NONE ? region : first;
            if (region != REGION_NONE && region != first) {
                barriers[first] = barriers[region] = place;
            }
        }
    }
    return barriers;
}

static const Ways *ways_of(Check *check, EntityKind kind)
{
    Ways *ways = &check->ways[kind];
    if (!ways->cleared.terrain) {
        ways->cleared = reach_create(check->cleared, kind);
        if (terrain_obstacle_count(check->terrain) > terrain_obstacle_count(check->cleared)) {
            ways->standing = reach_create(check->terrain, kind);
            ways->barriers = find_barriers(&ways->standing);
        }
    }
    return ways;
}

static MapLabel barrier_to(const Ways *ways, Vec2 place)
{
    Vec2 barrel = ways->barriers[reach_region_at(&ways->standing, place)];
    return vec2_equal(barrel, vec2(0, 0))
               ? (MapLabel){"a barrel"}
               : map_label(
                     &(MapObject){.role = MAP_ENTITY, .kind = KIND_BARREL, .position = barrel});
}

static int region_of(Check *check, Vec2 point)
{
    return reach_region_at(&ways_of(check, KIND_PLAYER)->cleared, point);
}

static bool fits(const Check *check, Vec2 centre, float radius)
{
    return terrain_depth(check->terrain, (Circle){centre, radius}, 0) <= TOUCH_M;
}

/* Remembered, because many may be buried in one heap of crates, which is slow to measure. */
static bool fits_on_tile(Check *check, EntityKind kind, Vec2 centre)
{
    const TileGrid *tiles = &check->map->tiles;
    if (tile_grid_under(tiles, centre) != TILE_FLOOR) {
        return false;
    }
    if (!check->rooms[kind]) {
        check->rooms[kind] = NEW_ARRAY(uint8_t, tiles->width * tiles->height);
    }
    uint8_t *room = &check->rooms[kind][(int)centre.y * tiles->width + (int)centre.x];
    if (*room == ROOM_UNKNOWN) {
        *room = fits(check, centre, kind_radius_m(kind)) ? ROOM_ENOUGH : ROOM_TOO_LITTLE;
    }
    return *room == ROOM_ENOUGH;
}

/* The nearest tile centre that has room, if one is close. */
static bool find_room(Check *check, Vec2 near, EntityKind kind, Vec2 *place)
{
    bool found = false;
    for (int dy = -NUDGE_MAX_M; dy <= NUDGE_MAX_M; dy++) {
        for (int dx = -NUDGE_MAX_M; dx <= NUDGE_MAX_M; dx++) {
            Vec2 centre = tile_centre(floor_to_int(near.x) + dx, floor_to_int(near.y) + dy);
            bool nearer = !found || vec2_distance(near, centre) < vec2_distance(near, *place);
            if (nearer && fits_on_tile(check, kind, centre)) {
                *place = centre;
                found = true;
            }
        }
    }
    return found;
}

static bool inspect_footing(Check *check, MapObject *object)
{
    bool walks = map_object_creatures(object) > 0 || map_object_is(object, KIND_DUMMY);
    if (object->role != MAP_SPAWN && !walks) {
        return true;
    }
    EntityKind kind = object->role == MAP_ENTITY ? object->kind : KIND_PLAYER;
    float radius = kind_radius_m(kind);
    if (fits(check, object->position, radius)) {
        return true;
    }
    Circle body = {object->position, radius};
    if (tile_grid_under(&check->map->tiles, body.centre) == TILE_FLOOR &&
        terrain_push_out(check->terrain, &body) &&
        vec2_within(body.centre, object->position, 2 * radius)) {
        object->position = body.centre; /* It only leant on something. */
        return true;
    }
    bool moved = find_room(check, object->position, kind, &body.centre);
    notes_add(check->warnings, "%s is inside a wall or an obstacle, so it is %s",
              map_label(object).text, moved ? "moved to the nearest floor" : "left out");
    object->position = body.centre;
    return moved;
}

/* A point in a crate or barrel stands for the nearest place outside it, as in path finding. */
static bool passes(const Reach *reach, int home, Vec2 point)
{
    return tile_grid_under(terrain_tiles(reach->terrain), point) == TILE_FLOOR &&
           (reach_region_at(reach, point) == home ? home != REGION_NONE
                                                  : reach_touches(reach, home, point, PASS_BY_M));
}

static void mend_route(Check *check, MapObject *creature)
{
    EntityKind kind = creature->role == MAP_SQUAD ? KIND_GUARD : creature->kind;
    const Ways *ways = ways_of(check, kind);
    Vec2 *route = &check->map->points[creature->route_first];
    int home = reach_region_at(&ways->cleared, creature->position);
    int start = ways->barriers ? reach_region_at(&ways->standing, creature->position) : REGION_NONE;
    int kept = 0;
    for (int i = 0; i < creature->route_count; i++) {
        Vec2 point = route[i];
        if (!passes(&ways->cleared, home, point)) {
            const Reach *slim = &ways_of(check, KIND_GUARD)->cleared;
            bool too_wide = passes(slim, reach_region_at(slim, creature->position), point);
            notes_add(
                check->warnings,
                "patrol point %d of %s, at (%.1f, %.1f), cannot be reached%s, so it is skipped",
                i + 1, map_label(creature).text, point.x, point.y,
                too_wide ? " by so wide a body" : "");
            continue;
        }
        if (ways->barriers && !passes(&ways->standing, start, point)) {
            notes_add(check->warnings,
                      "patrol point %d of %s, at (%.1f, %.1f), cannot be reached until %s is shot",
                      i + 1, map_label(creature).text, point.x, point.y,
                      barrier_to(ways, point).text);
        }
        route[kept++] = point;
    }
    creature->route_count = kept < 2 ? 0 : kept;
}

/* `object` is a spawn, a treasure or an exit. */
static bool is_reached(const Check *check, const Reach *reach, int region, const MapObject *object)
{
    if (object->role == MAP_EXIT) {
        return reach_enters(reach, region, check->map, object);
    }
    if (object->role == MAP_SPAWN) {
        return reach_region_at(reach, object->position) == region;
    }
    return reach_touches(reach, region, object->position,
                         kind_radius_m(KIND_TREASURE) + kind_radius_m(KIND_PLAYER));
}

static bool inspect_reach(Check *check, MapObject *object)
{
    if (object->route_count > 0) {
        mend_route(check, object);
    }
    bool is_start = object->role == MAP_SPAWN && !object->arena_only;
    if (!is_start && object->role != MAP_TREASURE && object->role != MAP_EXIT) {
        return true;
    }
    const Ways *ways = ways_of(check, KIND_PLAYER);
    if (is_reached(check, &ways->cleared, check->main_region, object)) {
        if (ways->barriers && !is_reached(check, &ways->standing, check->start_region, object)) {
            notes_add(check->warnings,
                      "%s cannot be reached until %s is shot, and bots find no way past a barrel",
                      map_label(object).text, barrier_to(ways, object->position).text);
        }
        return true;
    }
    notes_add(check->warnings, "%s cannot be reached from the %s", map_label(object).text,
              is_start ? "other spawns, so a heist does not start there"
                       : "spawns, so it is left out");
    object->arena_only = is_start;
    return is_start;
}

/* A heist needs somewhere to start, even if every spawn was marked for the arena. */
static void ensure_heist_spawn(Check *check)
{
    Map *map = check->map;
    for (int i = 0; i < map->object_count; i++) {
        if (map->objects[i].role == MAP_SPAWN && !map->objects[i].arena_only) {
            return;
        }
    }
    for (int i = 0; i < map->object_count; i++) {
        MapObject *spawn = &map->objects[i];
        if (spawn->role == MAP_SPAWN && region_of(check, spawn->position) == check->main_region) {
            spawn->arena_only = false;
        }
    }
}

static void warn_of_watched_spawns(const Check *check, const Tuning *tuning)
{
    const Map *map = check->map;
    Survey survey = survey_create((Watch){map, check->terrain, tuning});
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *spawn = &map->objects[i];
        const MapObject *creature = NULL;
        if (spawn->role == MAP_SPAWN && !survey_find(&survey, spawn->position, &creature)) {
            notes_add(check->warnings,
                      "%s and the spawns after it are not tested for being in sight: too many "
                      "creatures come near too many spawns",
                      map_label(spawn).text);
            break;
        }
        if (creature) {
            notes_add(check->warnings, "%s is in sight of %s", map_label(spawn).text,
                      map_label(creature).text);
        }
    }
    survey_destroy(&survey);
}

static void warn_of_half_a_heist(const Map *map, Notes *warnings)
{
    bool has_treasure = map_count(map, MAP_TREASURE) > 0;
    if (has_treasure != (map_count(map, MAP_EXIT) > 0)) {
        notes_add(warnings, "there is %s, so heist cannot be played",
                  has_treasure ? "treasure but no exit" : "an exit but no treasure");
    }
}

/* The one with the most spawns, and of those the largest. Unless `within` is REGION_NONE, only the
 * spawns in that region of the players' cleared ways count. */
static int busiest_region(Check *check, const Reach *reach, int within)
{
    int *spawns = NEW_ARRAY(int, reach->regions.count + 1);
    for (int i = 0; i < check->map->object_count; i++) {
        const MapObject *spawn = &check->map->objects[i];
        if (spawn->role == MAP_SPAWN &&
            (within == REGION_NONE || region_of(check, spawn->position) == within)) {
            spawns[reach_region_at(reach, spawn->position)]++;
        }
    }
    int best = regions_busiest(&reach->regions, spawns);
    free(spawns);
    return best;
}

static void find_main_region(Check *check)
{
    const Ways *ways = ways_of(check, KIND_PLAYER);
    check->main_region = busiest_region(check, &ways->cleared, REGION_NONE);
    if (ways->barriers) {
        check->start_region = busiest_region(check, &ways->standing, check->main_region);
    }
}

static bool ensure_floor_and_spawns(Check *check, const Tuning *tuning, Notes *errors)
{
    find_main_region(check);
    if (ways_of(check, KIND_PLAYER)->cleared.regions.areas[check->main_region] <
        FLOOR_TILES_LEAST) {
        notes_add(errors,
                  "there is no floor to play on: players need %d open tiles side by side. If the "
                  "wrong layer was taken for the walls, name the right one with --wall-layer",
                  FLOOR_TILES_LEAST);
        return false;
    }
    if (map_count(check->map, MAP_SPAWN) > 0) {
        return true;
    }
    int added = scatter_spawns(check->map, tuning);
    if (added == 0) {
        notes_add(errors, "there are no spawns, and no open floor to put one on");
        return false;
    }
    notes_add(check->warnings,
              "there are no objects of class spawn, so %d spawns are placed on open floor", added);
    find_main_region(check);
    return true;
}

void map_check(Map *map, const Tuning *tuning, Notes *warnings, Notes *errors)
{
    Error error;
    if (!map_fits_world(map, &error)) {
        notes_add(errors, "%s", error.text);
        return;
    }
    Check check = {.map = map,
                   .terrain = map_build_obstacles(map),
                   .cleared = map_build_crates(map, 0),
                   .warnings = warnings};
    inspect_all(&check, inspect_footing);
    if (ensure_floor_and_spawns(&check, tuning, errors)) {
        inspect_all(&check, inspect_reach);
        ensure_heist_spawn(&check);
        warn_of_watched_spawns(&check, tuning);
        warn_of_half_a_heist(map, warnings);
    }
    for (int i = 0; i < COUNT_OF(check.ways); i++) {
        reach_destroy(&check.ways[i].cleared);
        reach_destroy(&check.ways[i].standing);
        free(check.ways[i].barriers);
        free(check.rooms[i]);
    }
    terrain_destroy(check.cleared);
    terrain_destroy(check.terrain);
}
