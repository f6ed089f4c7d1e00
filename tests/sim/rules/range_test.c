#include "shared/base/text.h"
#include "tests/sim/rules/scene.h"

static Scene station(const char *name)
{
    Scene scene = scene_floor(40);
    MapObject *area = map_add_object(scene.map, MAP_STATION, vec2(10, 10));
    area->size = vec2(16, 16);
    text_copy(area->text, sizeof area->text, name);
    scene_start(&scene, MODE_RANGE);
    scene_join(&scene, vec2(10, 10), 0);
    return scene;
}

TEST(the_vision_station_lights_the_markers_in_your_own_cone)
{
    Scene scene = station(STATION_VISION);
    const EntityId inside = scene_spawn(&scene, "marker 15 14");
    const EntityId outside = scene_spawn(&scene, "marker 14 15");
    scene_step(&scene, 1);
    assert_true(scene_entity(&scene, inside).flags & ENTITY_LIT);
    assert_false(scene_entity(&scene, outside).flags & ENTITY_LIT);
    scene_end(&scene);
}

TEST(a_click_in_the_gravity_station_drops_a_ball_instead_of_firing)
{
    Scene scene = station(STATION_GRAVITY);
    input_set_throw(&scene.inputs[0], 40, 45);
    input_set_aim(&scene.inputs[0], 90);
    scene_use(&scene, 0, WEAPON_BLASTER);
    scene_step(&scene, 89);
    /* Half its speed from a 5 m drop is a 1.25 m apex, half a second after it lands. */
    assert_near(scene_report(&scene, scene_only(&scene, KIND_BALL)).position.z, 1.25, 0.01);
    assert_near(scene_position(&scene, scene_only(&scene, KIND_BALL)).x, 10, 0.001);
    assert_int_equal(scene_events(&scene, EVENT_SHOT), 0);
    scene_end(&scene);
}

TEST(the_range_has_wind_only_in_the_artillery_station)
{
    Scene scene = station(STATION_ARTILLERY);
    assert_near(vec2_length(scene_round(&scene)->wind), 0, 0);
    scene_step(&scene, 1);
    assert_true(vec2_length(scene_round(&scene)->wind) > 0);
    scene_visit(&scene, 0, 30, 30);
    assert_near(vec2_length(scene_round(&scene)->wind), 0, 0);
    scene_end(&scene);
}

TEST(the_lesson_follows_what_the_player_does)
{
    Scene scene = station(STATION_LESSON);
    scene.inputs[0] = (Input){.move_x = 127, .buttons = BUTTON_SNEAK};
    scene_step_until(&scene, EVENT_OBJECTIVE, 3 * TICK_HZ);
    assert_int_equal(world_own_state(scene.world, 0).objective_step, 1);
    scene.inputs[0] = (Input){0};
    scene_use(&scene, 0, WEAPON_DECOY);
    assert_int_equal(world_own_state(scene.world, 0).objective_step, 2);
    scene_spawn(&scene, "guard 16.3 10 frozen=1");
    scene_use(&scene, 0, WEAPON_SWORD);
    scene_step(&scene, 20);
    assert_int_equal(world_own_state(scene.world, 0).objective_step, 3);
    scene_end(&scene);
}

TEST(the_range_has_no_score_and_no_clock)
{
    Scene scene = scene_range(40);
    const int seat = scene_join(&scene, vec2(10, 10), 0);
    scene_spawn(&scene, "dummy 11.2 10");
    scene_use(&scene, seat, WEAPON_SWORD);
    scene_step_until(&scene, EVENT_DEATH, 20);
    scene_step(&scene, 400 * TICK_HZ);
    assert_int_equal(scene_standing(&scene, seat).score, 0);
    assert_int_equal(scene_events(&scene, EVENT_ROUND_END), 0);
    scene_end(&scene);
}

TEST(a_challenge_is_timed_from_the_door_to_the_last_target_and_a_touch_adds_3_s)
{
    Scene scene = scene_floor(40);
    MapObject *station = map_add_object(scene.map, MAP_STATION, vec2(6, 6));
    station->size = vec2(10, 10);
    text_copy(station->text, sizeof station->text, STATION_COLLISION);
    map_add_object(scene.map, MAP_EXHIBIT, vec2(6, 9))->size = vec2(2, 2);
    map_add_entity(scene.map, KIND_MARKER, vec2(3, 3));
    map_add_entity(scene.map, KIND_MARKER, vec2(9, 3));
    scene_start(&scene, MODE_RANGE);
    const int seat = scene_join(&scene, vec2(20, 20), 0);
    scene_visit(&scene, seat, 6, 3);
    scene_visit(&scene, seat, 3, 3);
    scene_visit(&scene, seat, 6, 9);
    scene_step(&scene, 57);
    scene_visit(&scene, seat, 9, 3);
    assert_int_equal(scene_events(&scene, EVENT_TARGET), 2);
    assert_float_equal(scene_last_event(&scene, EVENT_FINISH).amount, 1 + 3, 1e-3);
    scene_end(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_vision_station_lights_the_markers_in_your_own_cone),
        cmocka_unit_test(a_click_in_the_gravity_station_drops_a_ball_instead_of_firing),
        cmocka_unit_test(the_range_has_wind_only_in_the_artillery_station),
        cmocka_unit_test(the_lesson_follows_what_the_player_does),
        cmocka_unit_test(the_range_has_no_score_and_no_clock),
        cmocka_unit_test(
            a_challenge_is_timed_from_the_door_to_the_last_target_and_a_touch_adds_3_s),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
