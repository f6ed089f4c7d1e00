#include "tests/sim/rules/scene.h"

static Scene lobby_of(int people, int bots)
{
    Scene scene = scene_floor(40);
    scene.lobby = true;
    scene_start(&scene, MODE_DEATHMATCH);
    for (int i = 0; i < people + bots; i++) {
        world_join(scene.world, "Someone", i >= people);
    }
    return scene;
}

TEST(play_starts_3_s_after_every_person_is_ready_and_bots_are_not_waited_for)
{
    Scene scene = lobby_of(2, 3);
    world_set_ready(scene.world, 0, true);
    scene_step(&scene, 60 * TICK_HZ);
    assert_int_equal(scene_round(&scene)->phase, PHASE_LOBBY);
    world_set_ready(scene.world, 1, true);
    assert_in_range(scene_step_until(&scene, EVENT_ROUND_START, 4 * TICK_HZ), 3 * TICK_HZ,
                    3 * TICK_HZ + 2);
    assert_int_equal(scene_round(&scene)->number, 1);
    scene_end(&scene);
}

TEST(a_majority_gives_the_rest_30_s_and_losing_it_stops_the_clock)
{
    Scene scene = lobby_of(3, 0);
    world_set_ready(scene.world, 0, true);
    world_set_ready(scene.world, 1, true);
    scene_step(&scene, 29 * TICK_HZ);
    world_set_ready(scene.world, 1, false);
    scene_step(&scene, 5 * TICK_HZ);
    world_set_ready(scene.world, 1, true);
    assert_in_range(scene_step_until(&scene, EVENT_ROUND_START, 40 * TICK_HZ), 33 * TICK_HZ,
                    33 * TICK_HZ + 2);
    scene_end(&scene);
}

TEST(weapons_work_in_the_lobby_and_hurt_nobody)
{
    Scene scene = lobby_of(2, 0);
    scene_place(&scene, 0, vec2(10, 10));
    scene_place(&scene, 1, vec2(13, 10.3F));
    const EntityId guard = scene_spawn(&scene, "guard 15 9.7 frozen=1");
    scene_step(&scene, 3 * TICK_HZ);
    scene_use(&scene, 0, WEAPON_BLASTER);
    scene_step(&scene, TICK_HZ);
    assert_int_equal(scene_events(&scene, EVENT_SHOT), 1);
    assert_int_equal(scene_health(&scene, scene_body(&scene, 1)), 100);
    assert_int_equal(scene_health(&scene, guard), 50);
    scene_end(&scene);
}

TEST(results_end_once_everyone_is_ready_and_the_lobby_returns_when_nobody_is_left)
{
    Scene scene = lobby_of(2, 1);
    Tuning brief = scene.tuning;
    brief.round_length = 1;
    world_set_tuning(scene.world, &brief);
    assert_true(world_leave_lobby(scene.world, &(Error){0}));
    scene_step_until(&scene, EVENT_ROUND_END, 5 * TICK_HZ);
    world_set_ready(scene.world, 0, true);
    scene_step(&scene, TICK_HZ);
    assert_int_equal(scene_round(&scene)->phase, PHASE_RESULTS);
    world_set_ready(scene.world, 1, true);
    scene_step(&scene, 2);
    assert_int_equal(scene_round(&scene)->phase, PHASE_WARMUP);
    world_leave(scene.world, 0);
    world_leave(scene.world, 1);
    scene_step(&scene, 20 * TICK_HZ);
    assert_int_equal(scene_round(&scene)->phase, PHASE_LOBBY);
    scene_end(&scene);
}

TEST(a_chosen_colour_is_taken_from_whoever_had_it_by_default)
{
    Scene scene = lobby_of(1, 2);
    world_set_colour(scene.world, 0, 2);
    const PlayerInfo *players = world_standings(scene.world);
    assert_int_equal(player_colour(&players[0], 0), 2);
    assert_int_equal(player_colour(&players[2], 2), 0);
    scene_end(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_starts_3_s_after_every_person_is_ready_and_bots_are_not_waited_for),
        cmocka_unit_test(a_majority_gives_the_rest_30_s_and_losing_it_stops_the_clock),
        cmocka_unit_test(weapons_work_in_the_lobby_and_hurt_nobody),
        cmocka_unit_test(
            results_end_once_everyone_is_ready_and_the_lobby_returns_when_nobody_is_left),
        cmocka_unit_test(a_chosen_colour_is_taken_from_whoever_had_it_by_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
