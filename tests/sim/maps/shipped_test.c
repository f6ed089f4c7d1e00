#include <stdlib.h>

#include "server/maps/map_check.h"
#include "server/maps/tiled/tiled.h"
#include "shared/game/map/catalogue.h"
#include "shared/platform/file.h"
#include "shared/sim/inspect.h"
#include "tests/sim/maps/load.h"

enum { SLOTS_MAX = 64 };

TEST(every_shipped_map_has_what_its_modes_need)
{
    for (int i = 0; i < catalogue_count(); i++) {
        const CatalogueEntry *entry = catalogue_entry(i);
        Map *map = load_clean(entry->name, 0);
        for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
            Error error;
            assert_true(!catalogue_suits(entry, mode) || map_plays_mode(map, mode, &error));
        }
        assert_true(catalogue_suits(entry, entry->best_mode));
        assert_true(!catalogue_suits(entry, MODE_HEIST) || map->settings.par_s > 0 ||
                    map_count(map, MAP_TREASURE) >= 8);
        assert_true(!catalogue_suits(entry, MODE_TEAMS) || map_count(map, MAP_SPAWN) >= 12);
        map_destroy(map);
    }
}

TEST(the_example_in_the_manual_is_a_sound_heist)
{
    FileData manual;
    Error error;
    assert_true(file_read("docs/maps.md", 1 << 20, &manual, &error));
    *strstr(strstr(manual.bytes, "<map "), "```") = '\0';
    TiledSource source = {"vault", "vault.tmx", strstr(manual.bytes, "<map "), NULL, true};
    Notes notes = {0};
    Map *map = tiled_read(source, &notes, &error);
    assert_non_null(map);
    Tuning tuning = tuning_defaults();
    map_check(map, &tuning, &notes, &notes);
    assert_no_notes(&notes);
    assert_int_equal(map_default_mode(map), MODE_HEIST);
    map_destroy(map);
    free(manual.bytes);
}

TEST(the_moons_of_the_range_keep_their_orbits)
{
    Map *map = load_clean("range", 0);
    WorldOptions options = {.seat_count = 1, .tuning = tuning_defaults()};
    World *world = world_create(&options, map, MODE_RANGE);
    Vec2 centre = {0};
    for (int i = 0; i < map->object_count; i++) {
        centre =
            map_object_is(&map->objects[i], KIND_ATTRACTOR) ? map->objects[i].position : centre;
    }
    float radii[SLOTS_MAX] = {0};
    int moons = 0;
    for (int tick = 0; tick < 30 * TICK_HZ; tick++) {
        for (int slot = 0; slot < min_int(world_slot_count(world), SLOTS_MAX); slot++) {
            EntityReport moon;
            if (world_report(world, slot, &moon) && moon.kind == KIND_BALL) {
                float radius =
                    hypotf((float)moon.position.x - centre.x, (float)moon.position.y - centre.y);
                radii[slot] = tick == 0 ? radius : radii[slot];
                assert_near(radius, radii[slot], 0.01 * radii[slot]);
                moons++;
            }
        }
        world_step(world, &(Input){0});
    }
    assert_int_equal(moons, 3 * 30 * TICK_HZ);
    world_destroy(world);
    map_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shipped_map_has_what_its_modes_need),
        cmocka_unit_test(the_example_in_the_manual_is_a_sound_heist),
        cmocka_unit_test(the_moons_of_the_range_keep_their_orbits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
