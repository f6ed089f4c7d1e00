#include "shared/game/map/check.h"

#include <stdio.h>

#include "shared/game/map/regions.h"
#include "shared/game/map/scatter.h"
#include "shared/game/map/watch.h"

enum {
    FLOOR_TILES_LEAST = 4,
    SPAWNS_CHECKED_FOR_CONES = 256,
};

#define TOUCH_M 0.01F /* A body may reach this far into a wall. */
#define NUDGE_MAX_M 2 /* How far a spawn or creature is moved to get it out of a wall. */

typedef struct {
    Map *map;
    Terrain *terrain;
    Regions regions;
    int main_region; /* Where a heist is played. */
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

static int region_of(const Check *check, Vec2 point)
{
    return regions_touching(&check->regions, check->map, point);
}

static bool fits(const Check *check, Vec2 centre, float radius)
{
    return terrain_depth(check->terrain, (Circle){centre, radius}, 0) <= TOUCH_M;
}

/* The nearest tile centre that has room, if one is close. */
static bool find_room(const Check *check, Vec2 near, float radius, Vec2 *place)
{
    bool found = false;
    for (int dy = -NUDGE_MAX_M; dy <= NUDGE_MAX_M; dy++) {
        for (int dx = -NUDGE_MAX_M; dx <= NUDGE_MAX_M; dx++) {
            Vec2 centre = tile_centre(floor_to_int(near.x) + dx, floor_to_int(near.y) + dy);
            bool nearer = !found || vec2_distance(near, centre) < vec2_distance(near, *place);
            if (nearer && fits(check, centre, radius)) {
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
    float radius = kind_radius_m(object->role == MAP_ENTITY ? object->kind : KIND_PLAYER);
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
    bool moved = find_room(check, object->position, radius, &body.centre);
    notes_add(check->warnings, "%s is inside a wall or an obstacle, so it is %s",
              map_label(object).text, moved ? "moved to the nearest floor" : "left out");
    object->position = body.centre;
    return moved;
}

static bool exit_is_reachable(const Check *check, const MapObject *exit)
{
    Box box = map_object_box(exit);
    for (int y = floor_to_int(box.min.y + 0.5F); y < floor_to_int(box.max.y + 0.5F); y++) {
        for (int x = floor_to_int(box.min.x + 0.5F); x < floor_to_int(box.max.x + 0.5F); x++) {
            if (regions_at(&check->regions, x, y) == check->main_region) {
                return true;
            }
        }
    }
    return region_of(check, exit->position) == check->main_region;
}

static void mend_route(Check *check, MapObject *creature)
{
    Vec2 *route = &check->map->points[creature->route_first];
    int home = region_of(check, creature->position);
    int kept = 0;
    for (int i = 0; i < creature->route_count; i++) {
        if (region_of(check, route[i]) == home) {
            route[kept++] = route[i];
        } else {
            notes_add(check->warnings,
                      "patrol point %d of %s, at (%.1f, %.1f), cannot be reached, so it is skipped",
                      i + 1, map_label(creature).text, route[i].x, route[i].y);
        }
    }
    creature->route_count = kept < 2 ? 0 : kept;
}

static bool inspect_reach(Check *check, MapObject *object)
{
    if (object->route_count > 0) {
        mend_route(check, object);
    }
    bool reachable = object->role == MAP_EXIT
                         ? exit_is_reachable(check, object)
                         : region_of(check, object->position) == check->main_region;
    if (reachable) {
        return true;
    }
    if (object->role == MAP_TREASURE || object->role == MAP_EXIT) {
        notes_add(check->warnings, "%s cannot be reached from the spawns, so it is left out",
                  map_label(object).text);
        return false;
    }
    if (object->role == MAP_SPAWN && !object->arena_only) {
        notes_add(check->warnings,
                  "%s cannot be reached from the other spawns, so a heist does not start there",
                  map_label(object).text);
        object->arena_only = true;
    }
    return true;
}

/* A heist needs somewhere to start, even if every spawn was marked for the arena. */
static void ensure_heist_spawn(const Check *check)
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
    Watch watch = {map, check->terrain, tuning};
    for (int i = 0, checked = 0; i < map->object_count && checked < SPAWNS_CHECKED_FOR_CONES; i++) {
        const MapObject *spawn = &map->objects[i];
        if (spawn->role != MAP_SPAWN) {
            continue;
        }
        checked++;
        const MapObject *creature = watch_find(&watch, spawn->position);
        if (creature) {
            notes_add(check->warnings, "%s is in sight of %s", map_label(spawn).text,
                      map_label(creature).text);
        }
    }
}

static void warn_of_half_a_heist(const Map *map, Notes *warnings)
{
    bool has_treasure = map_count(map, MAP_TREASURE) > 0;
    if (has_treasure != (map_count(map, MAP_EXIT) > 0)) {
        notes_add(warnings, "there is %s, so heist cannot be played",
                  has_treasure ? "treasure but no exit" : "an exit but no treasure");
    }
}

static bool ensure_floor_and_spawns(Check *check, const Tuning *tuning, Notes *errors)
{
    check->main_region = regions_main(&check->regions, check->map);
    if (check->regions.areas[check->main_region] < FLOOR_TILES_LEAST) {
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
    return true;
}

void map_check(Map *map, const Tuning *tuning, Notes *warnings, Notes *errors)
{
    Check check = {map, map_build_obstacles(map), regions_create(map), REGION_NONE, warnings};
    inspect_all(&check, inspect_footing);
    if (ensure_floor_and_spawns(&check, tuning, errors)) {
        inspect_all(&check, inspect_reach);
        ensure_heist_spawn(&check);
        warn_of_watched_spawns(&check, tuning);
        warn_of_half_a_heist(map, warnings);
    }
    regions_destroy(&check.regions);
    terrain_destroy(check.terrain);
}
