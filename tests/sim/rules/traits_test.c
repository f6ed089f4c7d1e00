/* Bots trust each creature's row. So every creature, a new one too, must do what its row says. */
#include "tests/sim/rules/scene.h"
#include "tests/support/check.h"
#include <string.h>

TEST(only_a_hostile_creature_hurts_a_player_who_stands_before_it)
{
    for (EntityKind kind = 0; kind < KIND_COUNT; kind++) {
        if (kind_is_creature(kind)) {
            Scene scene = scene_range(40);
            scene_spawn(&scene, "%s 20 20 facing=0", kind_name(kind));
            scene_join(&scene, vec2(22, 20), 180);
            scene_step(&scene, 10 * TICK_HZ);
            assert_int_equal(scene_events(&scene, EVENT_HIT) > 0, kind_is_hostile(kind));
            scene_end(&scene);
        }
    }
}

TEST(only_a_creature_that_hears_stirs_at_a_shot_behind_a_wall)
{
    for (EntityKind kind = 0; kind < KIND_COUNT; kind++) {
        if (kind_is_creature(kind)) {
            Scene scene = scene_divided(TILE_WALL);
            const EntityId creature = scene_spawn(&scene, "%s 18.5 20 facing=180", kind_name(kind));
            const int seat = scene_join(&scene, vec2(22, 20), 0);
            scene_step(&scene, 2);
            assert_state(&scene, creature, "idle");
            scene_use(&scene, seat, WEAPON_BLASTER);
            scene_step(&scene, 10);
            assert_int_equal(strcmp(scene_report(&scene, creature).state, "idle") != 0,
                             kind_hears(kind));
            scene_end(&scene);
        }
    }
}

TEST(a_stab_from_behind_is_a_backstab_only_where_the_row_says_so)
{
    for (EntityKind kind = 0; kind < KIND_COUNT; kind++) {
        Scene scene = scene_range(40);
        if (kind_is_creature(kind) &&
            tunable_value(kind_info(kind)->health, &scene.tuning) > scene.tuning.sword_damage) {
            const EntityId creature =
                scene_spawn(&scene, "%s 20 20 facing=0 frozen=1", kind_name(kind));
            scene_use(&scene, scene_join(&scene, vec2(18.7F, 20), 0), WEAPON_SWORD);
            scene_step(&scene, TICK_HZ / 3);
            assert_int_equal(!scene_has(&scene, creature), kind_is_stabbed_if_calm(kind));
        }
        scene_end(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_hostile_creature_hurts_a_player_who_stands_before_it),
        cmocka_unit_test(only_a_creature_that_hears_stirs_at_a_shot_behind_a_wall),
        cmocka_unit_test(a_stab_from_behind_is_a_backstab_only_where_the_row_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
