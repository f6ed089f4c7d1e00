#include "server/maps/map_check.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/maps/lock_check.h"
#include "server/maps/passages.h"
#include "server/maps/regions.h"
#include "server/maps/sight_coverage.h"
#include "server/maps/spawn_placement.h"
#include "shared/base/memory.h"

enum { FLOOR_TILES_LEAST = 4 };
enum { ROOM_UNKNOWN, ROOM_ENOUGH, ROOM_TOO_LITTLE };

#define TOUCH_M 0.01F  /* A body may reach this far into a wall. */
#define NUDGE_MAX_M 2  /* How far a spawn or creature is moved to get it out of a wall. */
#define PASS_BY_M 1.0F /* A patrol that comes this near to a point has done its duty. */

/* A round obstacle, which can be shot out of the way. */
typedef struct {
    EntityKind kind;
    Vec2 position;
    bool is_blamed; /* A warning has named it. */
} Barrier;

/* Where bodies of one kind can go. */
typedef struct {
    WalkGrid cleared;  /* Once every barrel is shot. */
    WalkGrid standing; /* As a round begins. Empty if the map has no barrels. */
    Barrier *barriers; /* For each region of `standing`, one at its border, or zero. */
} Connectivity;

typedef struct {
    Map *map;
    Terrain *terrain;               /* As a round begins. */
    Terrain *cleared;               /* With no barrels. */
    Connectivity links[KIND_COUNT]; /* Each is made when it is first needed. */
    int main_region;                /* A player's, with no barrels: where a round is played. */
    int start_region;               /* With barrels: the part of that with the most spawns. */
    uint8_t *rooms[KIND_COUNT];     /* By tile. */
    Notes *warnings;
} MapCheck;

/* False to remove the object from the map. */
typedef bool Inspection(MapCheck *check, MapObject *object);

static const struct {
    MapFeature feature;
    MapRole role;
    const char *one, *some, *noun;
} features[] = {
    {FEATURE_TREASURE, MAP_TREASURE, "a treasure", "treasure", "treasure"},
    {FEATURE_EXIT, MAP_EXIT, "an exit", "an exit", "exit"},
    {FEATURE_STATIONS, MAP_STATION, "a station", "a station", "station"},
};

static unsigned features_of(const Map *map)
{
    unsigned present = 0;
    for (int i = 0; i < COUNT_OF(features); i++) {
        present |= map_count(map, features[i].role) > 0 ? (unsigned)features[i].feature : 0;
    }
    for (int i = 0; i < map->object_count && map->settings.par_s > 0; i++) {
        present |= map_object_is(&map->objects[i], KIND_SAFE) ? FEATURE_TREASURE : 0;
    }
    return present;
}

/* The row of the first of these features, of which there is at least one. */
static int first_feature(unsigned bits)
{
    int row = 0;
    while (row + 1 < COUNT_OF(features) && !(bits & features[row].feature)) {
        row++;
    }
    return row;
}

bool map_plays_mode(const Map *map, ModeId mode, Error *error)
{
    if (map->settings.modes != 0 && !(map->settings.modes >> mode & 1)) {
        return error_set(error,
                         "map %s is not made for %s mode: see its property \"modes\" (try %s)",
                         map->name, mode_name(mode), mode_name((ModeId)map->settings.first_mode));
    }
    unsigned lacking = mode_info(mode)->needs & ~features_of(map);
    if (lacking == 0) {
        return true;
    }
    char list[64] = "";
    int length = 0;
    for (int i = 0; i < COUNT_OF(features); i++) {
        if (lacking & features[i].feature) {
            length += snprintf(list + length, sizeof list - (size_t)length, "%s%s",
                               length > 0 ? " and " : "", features[i].one);
        }
    }
    return error_set(error, "map %s cannot be played in %s mode: it lacks %s (try %s)", map->name,
                     mode_name(mode), list, mode_name(map_default_mode(map)));
}

ModeId map_default_mode(const Map *map)
{
    unsigned present = features_of(map);
    const ModeId named = (ModeId)map->settings.first_mode;
    if (map->settings.modes != 0 && (mode_info(named)->needs & ~present) == 0) {
        return named;
    }
    ModeId best = 0;
    int most = -1;
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        unsigned uses = mode_info(mode)->uses | mode_info(mode)->needs;
        if ((uses & ~present) == 0 && __builtin_popcount(uses) > most) {
            best = mode;
            most = __builtin_popcount(uses);
        }
    }
    return best;
}

static void inspect_all(MapCheck *check, Inspection *inspect)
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
static Barrier *find_barriers(const Map *map, const WalkGrid *standing)
{
    const Regions *regions = &standing->regions;
    Barrier *barriers = NEW_ARRAY(Barrier, regions->count + 1);
    for (int i = 0; i < map->object_count; i++) {
        if (!map_object_is_round_obstacle(&map->objects[i])) {
            continue;
        }
        Vec2 place = map->objects[i].position;
        int first = REGION_NONE;
        for (int k = 0; k < 25; k++) {
            int region = regions_at(regions, floor_to_int(place.x) + k % 5 - 2,
                                    floor_to_int(place.y) + k / 5 - 2);
            first = first == REGION_NONE ? region : first;
            if (region != REGION_NONE && region != first) {
                barriers[first] = barriers[region] = (Barrier){map->objects[i].kind, place, false};
            }
        }
    }
    return barriers;
}

static const Connectivity *connectivity_of(MapCheck *check, EntityKind kind)
{
    Connectivity *links = &check->links[kind];
    if (!links->cleared.terrain) {
        links->cleared = walk_grid_create(check->cleared, kind);
        if (terrain_obstacle_count(check->terrain) > terrain_obstacle_count(check->cleared)) {
            links->standing = walk_grid_create(check->terrain, kind);
            links->barriers = find_barriers(check->map, &links->standing);
        }
    }
    return links;
}

static MapLabel barrier_to(const Connectivity *links, Vec2 place)
{
    Barrier *barrier = &links->barriers[walk_grid_region_at(&links->standing, place)];
    barrier->is_blamed = true;
    return barrier->kind == KIND_NONE
               ? (MapLabel){"a barrel"}
               : map_label(&(MapObject){
                     .role = MAP_ENTITY, .kind = barrier->kind, .position = barrier->position});
}

static int region_of(MapCheck *check, Vec2 point)
{
    return walk_grid_region_at(&connectivity_of(check, KIND_PLAYER)->cleared, point);
}

static bool fits(const MapCheck *check, Vec2 centre, float radius)
{
    return terrain_depth(check->terrain, (Circle){centre, radius}, 0) <= TOUCH_M;
}

/* Remembered, because many may be buried in one heap of crates, which is slow to measure. */
static bool fits_on_tile(MapCheck *check, EntityKind kind, Vec2 centre)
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
static bool find_room(MapCheck *check, Vec2 near, EntityKind kind, Vec2 *place)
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

static bool inspect_clearance(MapCheck *check, MapObject *object)
{
    if (object->role != MAP_SPAWN && !map_object_has(object, TRAIT_WALKS)) {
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
static bool passes(const WalkGrid *walk, int home, Vec2 point)
{
    return tile_grid_under(terrain_tiles(walk->terrain), point) == TILE_FLOOR &&
           (walk_grid_region_at(walk, point) == home
                ? home != REGION_NONE
                : walk_grid_touches(walk, home, point, PASS_BY_M));
}

static void repair_route(MapCheck *check, MapObject *creature)
{
    const Connectivity *links = connectivity_of(check, creature->kind);
    Vec2 *route = &check->map->points[creature->route_first];
    int home = walk_grid_region_at(&links->cleared, creature->position);
    int start =
        links->barriers ? walk_grid_region_at(&links->standing, creature->position) : REGION_NONE;
    int kept = 0;
    for (int i = 0; i < creature->route_count; i++) {
        Vec2 point = route[i];
        if (!passes(&links->cleared, home, point)) {
            const WalkGrid *slim = &connectivity_of(check, map_squad_kind())->cleared;
            bool too_wide = passes(slim, walk_grid_region_at(slim, creature->position), point);
            notes_add(
                check->warnings,
                "patrol point %d of %s, at (%.1f, %.1f), cannot be reached%s, so it is skipped",
                i + 1, map_label(creature).text, point.x, point.y,
                too_wide ? " by so wide a body" : "");
            continue;
        }
        if (links->barriers && !passes(&links->standing, start, point)) {
            notes_add(check->warnings,
                      "patrol point %d of %s, at (%.1f, %.1f), cannot be reached until %s is shot",
                      i + 1, map_label(creature).text, point.x, point.y,
                      barrier_to(links, point).text);
        }
        route[kept++] = point;
    }
    creature->route_count = kept < 2 ? 0 : kept;
    Vec2 gap;
    if (passage_pinches_route(check->map, creature, &gap)) {
        notes_add(check->warnings,
                  "the route of %s is too narrow for it at (%.1f, %.1f), so it goes another way",
                  map_label(creature).text, gap.x, gap.y);
    }
}

/* `object` is a spawn, a treasure or an exit. */
static bool is_reached(const MapCheck *check, const WalkGrid *walk, int region,
                       const MapObject *object)
{
    if (object->role == MAP_EXIT) {
        return walk_grid_enters(walk, region, check->map, object);
    }
    if (object->role == MAP_SPAWN) {
        return walk_grid_region_at(walk, object->position) == region;
    }
    return walk_grid_touches(walk, region, object->position,
                             kind_radius_m(kind_first_with(TRAIT_LOOT)) +
                                 kind_radius_m(KIND_PLAYER));
}

static bool inspect_reachability(MapCheck *check, MapObject *object)
{
    if (object->route_count > 0) {
        repair_route(check, object);
    }
    bool is_start = object->role == MAP_SPAWN && !object->arena_only;
    if (!is_start && object->role != MAP_TREASURE && object->role != MAP_EXIT) {
        return true;
    }
    const Connectivity *links = connectivity_of(check, KIND_PLAYER);
    if (is_reached(check, &links->cleared, check->main_region, object)) {
        if (links->barriers && !is_reached(check, &links->standing, check->start_region, object)) {
            notes_add(check->warnings,
                      "%s cannot be reached until %s is shot, and bots find no way past a barrel",
                      map_label(object).text, barrier_to(links, object->position).text);
        }
        return true;
    }
    notes_add(check->warnings, "%s cannot be reached from the %s", map_label(object).text,
              is_start ? "other spawns, so a heist does not start there"
                       : "spawns, so it is left out");
    object->arena_only = is_start;
    return is_start;
}

/* Those that shut something off have been named already. */
static bool inspect_doorway(MapCheck *check, MapObject *object)
{
    Vec2 sides[2];
    if (!map_object_is_round_obstacle(object) ||
        !passage_is_plugged(check->terrain, object->position, sides)) {
        return true;
    }
    const Connectivity *links = connectivity_of(check, KIND_PLAYER);
    const int near = walk_grid_region_at(&links->standing, sides[0]);
    const int far = walk_grid_region_at(&links->standing, sides[1]);
    if (near != REGION_NONE && far != REGION_NONE &&
        region_of(check, sides[0]) == region_of(check, sides[1]) &&
        (near == far || !(links->barriers[near].is_blamed || links->barriers[far].is_blamed))) {
        notes_add(check->warnings, "%s plugs a doorway, and bots and creatures do not shoot it",
                  map_label(object).text);
    }
    return true;
}

/* A crew needs somewhere to start, even if every spawn was marked for the arena. */
static void ensure_start_spawn(MapCheck *check)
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

static void warn_of_seen_spawns(const MapCheck *check, const Tuning *tuning)
{
    const Map *map = check->map;
    Terrain *shut = map_build_obstacles_and_doors(map);
    CoverageIndex *index = coverage_index_create((Coverage){map, shut, tuning});
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *spawn = &map->objects[i];
        const MapObject *creature = NULL;
        if (spawn->role == MAP_SPAWN && !coverage_index_find(index, spawn->position, &creature)) {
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
    coverage_index_destroy(index);
    terrain_destroy(shut);
}

static void warn_of_half_met_needs(const Map *map, Notes *warnings)
{
    unsigned present = features_of(map);
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        unsigned needs = mode_info(mode)->needs;
        if ((needs & present) && (needs & ~present)) {
            notes_add(warnings, "there is %s but no %s, so %s cannot be played",
                      features[first_feature(needs & present)].some,
                      features[first_feature(needs & ~present)].noun, mode_name(mode));
            return;
        }
    }
}

/* The one with the most spawns, and of those the largest. Unless `within` is REGION_NONE, only the
 * spawns in that region of a player's cleared floor count. */
static int busiest_region(MapCheck *check, const WalkGrid *walk, int within)
{
    int *spawns = NEW_ARRAY(int, walk->regions.count + 1);
    for (int i = 0; i < check->map->object_count; i++) {
        const MapObject *spawn = &check->map->objects[i];
        if (spawn->role == MAP_SPAWN &&
            (within == REGION_NONE || region_of(check, spawn->position) == within)) {
            spawns[walk_grid_region_at(walk, spawn->position)]++;
        }
    }
    int best = regions_busiest(&walk->regions, spawns);
    free(spawns);
    return best;
}

static void find_main_region(MapCheck *check)
{
    const Connectivity *links = connectivity_of(check, KIND_PLAYER);
    check->main_region = busiest_region(check, &links->cleared, REGION_NONE);
    if (links->barriers) {
        check->start_region = busiest_region(check, &links->standing, check->main_region);
    }
}

static bool ensure_floor_and_spawns(MapCheck *check, const Tuning *tuning, Notes *errors)
{
    find_main_region(check);
    if (connectivity_of(check, KIND_PLAYER)->cleared.regions.areas[check->main_region] <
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
    int added = spawns_place(check->map, tuning);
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
    MapCheck check = {.map = map,
                      .terrain = map_build_obstacles(map),
                      .cleared = map_build_crates(map, 0),
                      .warnings = warnings};
    inspect_all(&check, inspect_clearance);
    if (ensure_floor_and_spawns(&check, tuning, errors)) {
        inspect_all(&check, inspect_reachability);
        inspect_all(&check, inspect_doorway);
        ensure_start_spawn(&check);
        lock_check(map, warnings);
        warn_of_seen_spawns(&check, tuning);
        warn_of_half_met_needs(map, warnings);
    }
    for (int i = 0; i < COUNT_OF(check.links); i++) {
        walk_grid_destroy(&check.links[i].cleared);
        walk_grid_destroy(&check.links[i].standing);
        free(check.links[i].barriers);
        free(check.rooms[i]);
    }
    terrain_destroy(check.cleared);
    terrain_destroy(check.terrain);
}
