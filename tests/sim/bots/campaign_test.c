/* Every heist of the campaign, and every generated map, can be finished. */
#include "server/maps/lock_check.h"
#include "shared/game/map/catalogue.h"
#include "tests/sim/bots/crew.h"
#include "tests/sim/maps/load.h"

TEST(three_bots_finish_each_heist_and_win_its_first_star)
{
    for (int chapter = 1; chapter <= CAMPAIGN_CHAPTERS; chapter++) {
        Scene scene = {load_clean(catalogue_chapter(chapter)->name, 0),
                       .tuning = tuning_defaults()};
        scene.tuning.round_length = 600;
        Crew crew = crew_start(scene, MODE_HEIST);
        for (int i = 0; i < 3; i++) {
            crew_add(&crew, BRAIN_DEFAULT, SKILL_NORMAL);
        }
        assert_true(crew_play_until(&crew, EVENT_ROUND_END, 610));
        assert_true(scene_round(&crew.scene)->stars & STAR_LOOT);
        crew_end(&crew);
    }
}

TEST(the_generator_never_locks_a_key_away_in_1000_seeds)
{
    int vaults = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        Map *map = mapload("random:40", &(MapOptions){seed, 0, .tuning = tuning_defaults()}, NULL,
                           &(Error){0});
        Notes warnings = {0};
        lock_check(map, &warnings);
        assert_no_notes(&warnings);
        for (int i = 0; i < map->object_count; i++) {
            vaults += map_object_is(&map->objects[i], KIND_KEY);
        }
        map_destroy(map);
    }
    assert_true(vaults > 500);
}

TEST(the_check_finds_a_key_behind_its_own_door)
{
    static const char *const rows[] = {"S..#..", "......", "...#..", NULL};
    Scene scene = scene_drawn(rows);
    MapObject *door = map_add_entity(scene.map, KIND_DOOR, vec2(3.5F, 1.5F));
    door->size = vec2(1, 1);
    spawn_keys_put(&door->keys, SPAWN_LOCK, LOCK_RED);
    MapObject *key = map_add_entity(scene.map, KIND_KEY, vec2(5.5F, 1.5F));
    Notes warnings = {0};
    lock_check(scene.map, &warnings);
    assert_int_equal(warnings.count, 1);
    key->position.x = 1.5F;
    lock_check(scene.map, &warnings);
    assert_int_equal(warnings.count, 1);
    map_destroy(scene.map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_bots_finish_each_heist_and_win_its_first_star),
        cmocka_unit_test(the_generator_never_locks_a_key_away_in_1000_seeds),
        cmocka_unit_test(the_check_finds_a_key_behind_its_own_door),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
