#include "tests/sim/rules/scene.h"

static Scene heist(void)
{
    static const char *const rows[] = {"ES....................T.", "........................",
                                       "......................T.", NULL};
    Scene scene = scene_drawn(rows);
    scene.tuning.heist_treasures = 1;
    scene.tuning.heist_treasures_each = 0.5F;
    scene_start(&scene, MODE_HEIST);
    scene_join(&scene, vec2(2, 1.5F), 0);
    scene_join(&scene, vec2(2, 2.5F), 0);
    scene_reach_play(&scene);
    return scene;
}

TEST(a_heist_is_won_by_carrying_the_treasures_out_one_each_and_slowly)
{
    Scene scene = heist();
    assert_int_equal(scene_round(&scene)->goal, 2);
    scene_visit(&scene, 0, 22.5F, 0.5F);
    scene_visit(&scene, 0, 22.5F, 2.5F);
    assert_int_equal(scene_events(&scene, EVENT_PICKUP), 1);
    input_set_move(&scene.inputs[0], vec2(-1, 0));
    scene_step(&scene, TICK_HZ);
    assert_near(scene_position(&scene, scene_body(&scene, 0)).x, 22.5 - 4, 0.03);
    scene_visit(&scene, 0, 0.6F, 0.5F);
    assert_int_equal(scene_round(&scene)->phase, PHASE_PLAY);

    scene_visit(&scene, 1, 22.5F, 2.5F);
    scene_place(&scene, 1, vec2(12, 2));
    scene_spawn(&scene, "guard 10 2 frozen=1");
    scene_step_until(&scene, EVENT_SPOTTED, 2 * TICK_HZ);
    scene_visit(&scene, 1, 0.5F, 0.5F);
    assert_int_equal(scene_round(&scene)->outcome, OUTCOME_WON);
    assert_int_equal(scene_standing(&scene, 0).score, 10 + 15);
    assert_int_equal(scene_standing(&scene, 1).score, 10);
    scene_end(&scene);
}

TEST(one_who_waits_beside_the_only_place_does_not_keep_the_next_treasure_away)
{
    static const char *const rows[] = {"ES....................T.", "........................",
                                       NULL};
    Scene scene = scene_drawn(rows);
    scene_start(&scene, MODE_HEIST);
    scene_join(&scene, vec2(2, 1.5F), 0);
    scene_join(&scene, vec2(20.5F, 0.5F), 0);
    scene_reach_play(&scene);
    scene_visit(&scene, 0, 22.5F, 0.5F);
    assert_int_equal(scene_find(&scene, KIND_TREASURE, NULL, 0), 0);
    scene_visit(&scene, 0, 0.6F, 0.5F);
    scene_step(&scene, 1);
    assert_int_equal(scene_standing(&scene, 0).deliveries, 1);
    assert_int_equal(scene_find(&scene, KIND_TREASURE, NULL, 0), 1);
    scene_end(&scene);
}

TEST(a_downed_carrier_drops_the_treasure_and_a_teammate_revives_them_in_two_seconds)
{
    Scene scene = heist();
    const EntityId body = scene_body(&scene, 0);
    scene_visit(&scene, 0, 22.5F, 0.5F);
    scene_visit(&scene, 0, 12, 1.5F);
    scene_shell(&scene, 0);
    input_set_move(&scene.inputs[0], vec2(1, 0));
    scene_step(&scene, TICK_HZ);
    assert_int_equal(scene_find(&scene, KIND_TREASURE, NULL, 0), 2);
    assert_near(scene_position(&scene, body).x, 12, 0);
    scene_place(&scene, 1, vec2(11, 1.5F));
    assert_int_equal(scene_step_until(&scene, EVENT_REVIVE, 5 * TICK_HZ), 2 * TICK_HZ);
    assert_int_equal(scene_health(&scene, body), 50);
    assert_int_equal(scene_standing(&scene, 1).revives, 1);
    scene_end(&scene);
}

static int ticks_lost_by_killing(const char *creature, WeaponId weapon)
{
    Scene scene = heist();
    const Tick end_tick = scene_round(&scene)->phase_end_tick;
    scene_spawn(&scene, "%s 3.4 1.5 facing=0 frozen=1", creature);
    scene.inputs[0].buttons = (uint16_t)BUTTON_WEAPON(weapon);
    scene_step_until(&scene, EVENT_DEATH, 2 * TICK_HZ);
    const int lost = (int)(end_tick - scene_round(&scene)->phase_end_tick);
    assert_int_equal(scene_events(&scene, EVENT_ALARM), lost > 0);
    scene_end(&scene);
    return lost;
}

TEST(a_kill_in_the_open_takes_ten_seconds_off_a_heist)
{
    assert_int_equal(ticks_lost_by_killing("guard", WEAPON_BLASTER), 10 * TICK_HZ);
    assert_int_equal(ticks_lost_by_killing("guard", WEAPON_SWORD), 0);
    assert_int_equal(ticks_lost_by_killing("crow", WEAPON_SWORD), 0);
}

TEST(only_the_clock_loses_a_heist)
{
    Scene scene = heist();
    scene_visit(&scene, 0, 10, 1.5F);
    scene_visit(&scene, 1, 16, 1.5F);
    scene_shell(&scene, 0);
    scene_shell(&scene, 1);
    assert_near(scene_step_until(&scene, EVENT_SPAWN, 20 * TICK_HZ), 15 * TICK_HZ, 1);
    assert_int_equal(scene_round(&scene)->phase, PHASE_PLAY);
    scene_step_until(&scene, EVENT_ROUND_END, 300 * TICK_HZ);
    assert_int_equal(scene_round(&scene)->outcome, OUTCOME_LOST);
    scene_end(&scene);
}

TEST(a_carrier_who_leaves_drops_the_treasure)
{
    Scene scene = heist();
    scene_visit(&scene, 0, 22.5F, 0.5F);
    scene_visit(&scene, 1, 22.5F, 2.5F);
    world_leave(scene.world, 0);
    world_set_away(scene.world, 1, true);
    scene_step(&scene, 1);
    assert_int_equal(scene_find(&scene, KIND_TREASURE, NULL, 0), 2);
    scene_end(&scene);
}

TEST(fill_in_bots_add_treasures_only_when_no_person_plays)
{
    for (int people = 0; people <= 1; people++) {
        Scene scene = scene_floor(32);
        scene.tuning.heist_treasures = 2;
        scene.tuning.heist_treasures_each = 1;
        scene_start(&scene, MODE_HEIST);
        for (int seat = 0; seat < 3; seat++) {
            world_join(scene.world, "Thief", seat >= people);
        }
        scene_reach_play(&scene);
        assert_int_equal(scene_round(&scene)->goal, people > 0 ? 2 + 1 : 2 + 3);
        scene_end(&scene);
    }
}

TEST(a_heist_grows_for_those_who_join_before_the_first_delivery)
{
    Scene scene = heist();
    const int spawns = scene_events(&scene, EVENT_SPAWN);
    world_reserve(scene.world, "Loading");
    world_reserve(scene.world, "Loading");
    scene_step(&scene, 1);
    assert_int_equal(scene_round(&scene)->goal, 3);
    assert_int_equal(scene_events(&scene, EVENT_SPAWN), spawns);
    scene_end(&scene);
}

TEST(the_treasure_lies_in_different_places_from_round_to_round)
{
    Scene scene = scene_floor(40);
    map_add_object(scene.map, MAP_EXIT, vec2(2, 2))->size = vec2(2, 2);
    for (int place = 0; place < 4; place++) {
        map_add_object(scene.map, MAP_TREASURE, vec2(35, 10 * (float)place + 5));
    }
    scene.tuning.heist_treasures = 1;
    scene.tuning.heist_treasures_each = 0;
    scene.tuning.round_length = scene.tuning.round_results = 1;
    scene_start(&scene, MODE_HEIST);
    scene_join(&scene, vec2(20, 20), 0);
    unsigned places_used = 0;
    for (int round = 0; round < 30; round++) {
        scene_step_until(&scene, EVENT_ROUND_START, 10 * TICK_HZ);
        scene_step(&scene, 1);
        places_used |=
            1U << (int)(scene_position(&scene, scene_only(&scene, KIND_TREASURE)).y / 10);
    }
    assert_int_equal(places_used, 15);
    scene_end(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_who_waits_beside_the_only_place_does_not_keep_the_next_treasure_away),
        cmocka_unit_test(a_heist_is_won_by_carrying_the_treasures_out_one_each_and_slowly),
        cmocka_unit_test(
            a_downed_carrier_drops_the_treasure_and_a_teammate_revives_them_in_two_seconds),
        cmocka_unit_test(a_kill_in_the_open_takes_ten_seconds_off_a_heist),
        cmocka_unit_test(only_the_clock_loses_a_heist),
        cmocka_unit_test(a_carrier_who_leaves_drops_the_treasure),
        cmocka_unit_test(fill_in_bots_add_treasures_only_when_no_person_plays),
        cmocka_unit_test(a_heist_grows_for_those_who_join_before_the_first_delivery),
        cmocka_unit_test(the_treasure_lies_in_different_places_from_round_to_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
