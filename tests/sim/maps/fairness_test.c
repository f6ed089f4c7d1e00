/* The real creatures walk their rounds, with a marker on every spawn and treasure place. */
#include <stdlib.h>

#include "server/maps/map_check.h"
#include "shared/game/map/catalogue.h"
#include "shared/sim/inspect.h"
#include "tests/sim/maps/load.h"

enum {
    MARKERS_MAX = 64,
    WATCHED_TICKS = 70 * TICK_HZ,
    GAP_TICKS_LEAST = 2 * TICK_HZ,
};

typedef struct {
    const MapObject *object;
    EntityId id;
    int last_seen_tick;
    int longest_gap_ticks;
} Marker;

static int place_markers(World *world, const Map *map, Marker *markers)
{
    int count = 0;
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *it = &map->objects[i];
        if (it->role == MAP_SPAWN || it->role == MAP_TREASURE) {
            assert_true(count < MARKERS_MAX);
            Spawn spawn = {.kind = KIND_MARKER, .position = it->position};
            Error error;
            markers[count] = (Marker){.object = it, .id = world_spawn(world, &spawn, &error)};
            assert_int_not_equal(markers[count++].id, ENTITY_NONE);
        }
    }
    return count;
}

/* Returns how many times a marker is seen. */
static int note_entities(const World *world, int tick, Marker *markers, int count)
{
    int entities = 0;
    for (int slot = 0; slot < world_slot_count(world); slot++) {
        EntityId seen[MARKERS_MAX];
        for (int i = world_sees(world, slot, seen, MARKERS_MAX) - 1; i >= 0; i--, entities++) {
            for (int k = 0; k < count; k++) {
                Marker *marker = &markers[k];
                marker->last_seen_tick = marker->id == seen[i] ? tick : marker->last_seen_tick;
            }
        }
    }
    for (int n = 0; n < count; n++) {
        Marker *marker = &markers[n];
        marker->longest_gap_ticks =
            max_int(marker->longest_gap_ticks, tick - marker->last_seen_tick);
    }
    return entities;
}

/* Returns how many times a treasure place was seen. */
static int assert_fair(const char *name, uint64_t seed)
{
    Map *map = load_clean(name, seed);
    for (int i = 0; i < map->object_count; i++) {
        map->objects[i].min_players = 0;
    }
    WorldOptions options = {.seed = seed, .seat_count = 1, .tuning = tuning_defaults()};
    World *world = world_create(&options, map, MODE_RANGE);
    Marker markers[MARKERS_MAX];
    int count = place_markers(world, map, markers);
    int entities = 0;
    for (int tick = 1; tick <= WATCHED_TICKS; tick++) {
        world_step(world, &(Input){0});
        entities += note_entities(world, tick, markers, count);
    }
    for (int k = 0; k < count; k++) {
        const Marker *marker = &markers[k];
        int least = marker->object->role == MAP_SPAWN ? WATCHED_TICKS : GAP_TICKS_LEAST;
        if (marker->longest_gap_ticks < least) {
            fail_msg("%s, seed %d: %s is never unseen for more than %d ticks", name, (int)seed,
                     map_label(marker->object).text, marker->longest_gap_ticks);
        }
    }
    world_destroy(world);
    map_destroy(map);
    return entities;
}

TEST(on_shipped_maps_no_spawn_is_ever_seen_and_every_treasure_has_a_gap)
{
    for (int i = 0; i < catalogue_count(); i++) {
        const CatalogueEntry *entry = catalogue_entry(i);
        if (entry->best_mode != MODE_RANGE) {
            const int entities = assert_fair(entry->name, 1);
            if (entry->best_mode < MODE_RANGE &&
                (entities > 0) != (entry->best_mode == MODE_HEIST)) {
                fail_msg("%s: treasure is seen %d times", entry->name, entities);
            }
        }
    }
}

TEST(nor_on_generated_maps)
{
    for (int seed = 0; seed < 8; seed++) {
        assert_true(assert_fair(CATALOGUE_RANDOM_MAP, seed) > 0);
    }
}

/* A plug is a square of wall that reaches this many tiles from its middle, and so shuts a door. */
enum { PLUG_REACH = 1, SIDE_MAX = 64 };
#define END_M 4.0F

static int cell_of(Vec2 place)
{
    return (int)place.y * SIDE_MAX + (int)place.x;
}

static bool is_floor(const Map *map, int x, int y)
{
    return tile_grid_contains(&map->tiles, x, y) &&
           map->tiles.tiles[y * map->tiles.width + x] == TILE_FLOOR;
}

static void flood_from_exits(const Map *map, int plug_x, int plug_y, bool *met)
{
    int queue[SIDE_MAX * SIDE_MAX];
    int count = 0;
    for (int k = 0; k < map->object_count; k++) {
        const MapObject *it = &map->objects[k];
        if (it->role == MAP_EXIT) {
            queue[count++] = cell_of(it->position);
            met[cell_of(it->position)] = true;
        }
    }
    for (int next = 0; next < count; next++) {
        static const int STEPS[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        for (int i = 0; i < 4; i++) {
            const int x = queue[next] % SIDE_MAX + STEPS[i][0];
            const int y = queue[next] / SIDE_MAX + STEPS[i][1];
            const bool plugged = abs(x - plug_x) <= PLUG_REACH && abs(y - plug_y) <= PLUG_REACH;
            if (is_floor(map, x, y) && !plugged && !met[y * SIDE_MAX + x]) {
                met[y * SIDE_MAX + x] = true;
                queue[count++] = y * SIDE_MAX + x;
            }
        }
    }
}

/* Right beside a treasure or an exit, every way is one. */
static bool is_at_either_end(const Map *map, const MapObject *treasure, Vec2 place)
{
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *it = &map->objects[i];
        if ((it == treasure || it->role == MAP_EXIT) && vec2_within(place, it->position, END_M)) {
            return true;
        }
    }
    return false;
}

/* Only a plug that meets a wall or a low wall can shut anything. */
static bool plug_meets_a_wall(const Map *map, int plug_x, int plug_y)
{
    bool meets = false;
    for (int side = -PLUG_REACH - 1; side <= PLUG_REACH + 1; side++) {
        for (int along = -PLUG_REACH - 1; along <= PLUG_REACH + 1; along++) {
            meets = meets || !is_floor(map, plug_x + side, plug_y + along);
        }
    }
    return meets;
}

static void assert_plug_shuts_off_nothing(const Map *map, uint64_t seed, int x, int y)
{
    bool met[SIDE_MAX * SIDE_MAX] = {0};
    flood_from_exits(map, x, y, met);
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *it = &map->objects[i];
        if (it->role == MAP_TREASURE && !met[cell_of(it->position)] &&
            !is_at_either_end(map, it, tile_centre(x, y))) {
            fail_msg("%s, seed %d: the only way to %s is by (%d, %d)", map->name, (int)seed,
                     map_label(it).text, x, y);
        }
    }
}

static void assert_two_ways(const char *name, uint64_t seed)
{
    Map *map = load_clean(name, seed);
    assert_true(map->tiles.width <= SIDE_MAX && map->tiles.height <= SIDE_MAX);
    for (int y = 0; y < map->tiles.height; y++) {
        for (int x = 0; x < map->tiles.width; x++) {
            if (is_floor(map, x, y) && plug_meets_a_wall(map, x, y)) {
                assert_plug_shuts_off_nothing(map, seed, x, y);
            }
        }
    }
    map_destroy(map);
}

TEST(every_treasure_has_two_ways_to_the_exit)
{
    for (int i = 0; i < catalogue_count(); i++) {
        if (catalogue_suits(catalogue_entry(i), MODE_HEIST)) {
            assert_two_ways(catalogue_entry(i)->name, 1);
        }
    }
    for (int seed = 0; seed < 30; seed++) {
        assert_two_ways(CATALOGUE_RANDOM_MAP, seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_shipped_maps_no_spawn_is_ever_seen_and_every_treasure_has_a_gap),
        cmocka_unit_test(nor_on_generated_maps),
        cmocka_unit_test(every_treasure_has_two_ways_to_the_exit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
