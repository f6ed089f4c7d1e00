/* The real creatures walk their rounds, with a marker on every spawn and treasure place. */
#include "shared/game/inspect.h"
#include "shared/game/map/catalogue.h"
#include "shared/game/map/check.h"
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
    for (const MapObject *it = map->objects; it < map->objects + map->object_count; it++) {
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
static int note_sightings(const World *world, int tick, Marker *markers, int count)
{
    int sightings = 0;
    for (int slot = 0; slot < world_slot_count(world); slot++) {
        EntityId seen[MARKERS_MAX];
        for (int i = world_sees(world, slot, seen, MARKERS_MAX) - 1; i >= 0; i--, sightings++) {
            for (Marker *marker = markers; marker < markers + count; marker++) {
                marker->last_seen_tick = marker->id == seen[i] ? tick : marker->last_seen_tick;
            }
        }
    }
    for (Marker *marker = markers; marker < markers + count; marker++) {
        marker->longest_gap_ticks =
            max_int(marker->longest_gap_ticks, tick - marker->last_seen_tick);
    }
    return sightings;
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
    int sightings = 0;
    for (int tick = 1; tick <= WATCHED_TICKS; tick++) {
        world_step(world, &(Input){0});
        sightings += note_sightings(world, tick, markers, count);
    }
    for (const Marker *marker = markers; marker < markers + count; marker++) {
        int least = marker->object->role == MAP_SPAWN ? WATCHED_TICKS : GAP_TICKS_LEAST;
        if (marker->longest_gap_ticks < least) {
            fail_msg("%s, seed %d: %s is never unseen for more than %d ticks", name, (int)seed,
                     map_label(marker->object).text, marker->longest_gap_ticks);
        }
    }
    world_destroy(world);
    map_destroy(map);
    return sightings;
}

TEST(on_shipped_maps_no_spawn_is_ever_seen_and_every_treasure_has_a_gap)
{
    for (int i = 0; i < catalogue_count(); i++) {
        const CatalogueEntry *entry = catalogue_entry(i);
        if (entry->best_mode != MODE_RANGE) {
            assert_int_equal(assert_fair(entry->name, 1) > 0, entry->best_mode == MODE_HEIST);
        }
    }
}

TEST(nor_on_generated_maps)
{
    for (int seed = 0; seed < 8; seed++) {
        assert_true(assert_fair(CATALOGUE_RANDOM_MAP, seed) > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_shipped_maps_no_spawn_is_ever_seen_and_every_treasure_has_a_gap),
        cmocka_unit_test(nor_on_generated_maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
