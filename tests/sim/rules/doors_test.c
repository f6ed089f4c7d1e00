/* Doors, keys, switches and safes. */
#include "tests/sim/rules/scene.h"

/* A wall at x = 20 with a doorway at y = 20, and a player before it. */
static Scene doorway(const char *keys, EntityId *door)
{
    Scene scene = scene_floor(40);
    for (int y = 0; y < 40; y++) {
        tile_grid_set(&scene.map->tiles, 20, y, y == 20 ? TILE_FLOOR : TILE_WALL);
    }
    scene_start(&scene, MODE_RANGE);
    *door = scene_spawn(&scene, "door 20 20 %s", keys);
    scene_join(&scene, vec2(19.2F, 20.5F), 0);
    return scene;
}

static bool is_open(const Scene *scene, EntityId door)
{
    return (scene_entity(scene, door).flags & ENTITY_OPEN) != 0;
}

static void press(Scene *scene, unsigned buttons)
{
    scene->inputs[0].buttons = (uint16_t)(BUTTON_USE | buttons);
    scene_step(scene, 1);
    scene->inputs[0].buttons = 0;
    scene_step(scene, 1);
}

TEST(it_opens_in_18_ticks_with_a_noise_or_in_60_with_none)
{
    for (int sneaks = 0; sneaks <= 1; sneaks++) {
        EntityId door;
        Scene scene = doorway("", &door);
        press(&scene, sneaks ? BUTTON_SNEAK : 0);
        scene_step(&scene, (sneaks ? 60 : 18) - 3);
        assert_false(is_open(&scene, door));
        scene_step(&scene, 1);
        assert_true(is_open(&scene, door));
        assert_int_equal(scene_events(&scene, EVENT_NOISE), !sneaks);
        scene_end(&scene);
    }
}

TEST(shut_it_stops_bodies_bolts_and_a_ball_above_a_crates_height)
{
    EntityId door;
    Scene scene = doorway("", &door);
    const EntityId dummy = scene_spawn(&scene, "dummy 22 20.5");
    const EntityId ball = scene_spawn(&scene, "ball 19 20.5 z=2.5 vx=10 weightless=1");
    input_set_move(&scene.inputs[0], vec2(1, 0));
    scene_use(&scene, 0, WEAPON_BLASTER);
    scene_step(&scene, 30);
    assert_near(scene_position(&scene, scene_body(&scene, 0)).x, 20 - PLAYER_RADIUS_M, 0.01);
    assert_true(scene_position(&scene, ball).x < 20);
    assert_int_equal(scene_health(&scene, dummy), 100);
    scene_end(&scene);
}

TEST(it_never_shuts_on_a_body)
{
    EntityId door;
    Scene scene = doorway("open=1", &door);
    scene_spawn(&scene, "dummy 21.2 20.5");
    press(&scene, 0);
    assert_true(is_open(&scene, door));
    scene_end(&scene);
}

TEST(it_halves_the_reach_of_a_noise)
{
    /* A volley carries 14 m. */
    for (int i = 0; i < 4; i++) {
        EntityId door;
        Scene scene = doorway(i & 1 ? "open=1" : "", &door);
        const EntityId guard = scene_spawn(&scene, "guard %d 20.5 facing=0", i & 2 ? 26 : 27);
        input_set_aim(&scene.inputs[0], 180);
        scene_use(&scene, 0, WEAPON_BLASTER);
        scene_step(&scene, 2);
        assert_state(&scene, guard, i == 0 ? "idle" : "suspicious");
        scene_end(&scene);
    }
}

TEST(a_blast_breaks_a_wooden_door_and_not_a_locked_one)
{
    for (int locked = 0; locked <= 1; locked++) {
        EntityId door;
        Scene scene = doorway(locked ? "lock=red" : "", &door);
        scene_spawn(&scene, "grenade 22 20.5 fuse=0");
        scene_step(&scene, 2);
        assert_int_equal(scene_has(&scene, door), locked);
        assert_int_equal(scene_health(&scene, scene_body(&scene, 0)), 100);
        scene_end(&scene);
    }
}

TEST(only_the_key_of_its_colour_unlocks_it)
{
    EntityId door;
    Scene scene = doorway("lock=Green", &door);
    for (int right = 0; right <= 1; right++) {
        scene_spawn(&scene, "key 19 20.5 lock=%s", right ? "green" : "blue");
        scene_step(&scene, 1);
        press(&scene, 0);
        scene_step(&scene, 20);
        assert_int_equal(is_open(&scene, door), right);
    }
    scene_end(&scene);
}

TEST(a_switch_toggles_what_names_it)
{
    EntityId door;
    Scene scene = doorway("switch=main", &door);
    const EntityId wired[] = {scene_spawn(&scene, "lamp 5 5 switch=main"),
                              scene_spawn(&scene, "camera 6 5 switch=main")};
    const EntityId other = scene_spawn(&scene, "lamp 7 5 switch=spare");
    scene_spawn(&scene, "switch 11 10 name=main");
    scene_place(&scene, 0, vec2(10, 10));
    for (int thrown = 1; thrown >= 0; thrown--) {
        press(&scene, 0);
        scene_step(&scene, 20);
        assert_int_equal(is_open(&scene, door), thrown);
        assert_int_equal((scene_entity(&scene, wired[0]).flags & ENTITY_OFF) != 0, thrown);
        assert_int_equal(scene_entity(&scene, wired[1]).fov_deg == 0, thrown);
        assert_false(scene_entity(&scene, other).flags & ENTITY_OFF);
    }
    scene_end(&scene);
}

TEST(a_guard_goes_through_a_door_and_shuts_it)
{
    EntityId door;
    Scene scene = doorway("", &door);
    scene_place(&scene, 0, vec2(2, 2));
    scene_spawn(&scene, "marker 30 24 name=far");
    const EntityId guard = scene_spawn(&scene, "guard 15 17 target=far");
    scene_step(&scene, 8 * TICK_HZ);
    assert_true(scene_position(&scene, guard).x > 28);
    assert_false(is_open(&scene, door));
    scene_end(&scene);
}

TEST(a_guard_notices_a_door_left_open)
{
    EntityId door;
    Scene scene = doorway("", &door);
    press(&scene, BUTTON_SNEAK);
    scene_place(&scene, 0, vec2(2, 2));
    const EntityId guard = scene_spawn(&scene, "guard 26 20.5 facing=180");
    scene_step(&scene, 50);
    assert_state(&scene, guard, "idle");
    scene_step(&scene, 30);
    assert_state(&scene, guard, "suspicious");
    scene_step(&scene, 10 * TICK_HZ);
    assert_false(is_open(&scene, door));
    scene_end(&scene);
}

TEST(a_safe_keeps_its_progress_and_two_halve_the_rest)
{
    Scene scene = scene_range(40);
    scene_spawn(&scene, "safe 20 20");
    scene_join(&scene, vec2(19, 20), 0);
    scene_join(&scene, vec2(21, 20), 180);
    scene.inputs[0].buttons = BUTTON_USE;
    scene_step(&scene, 2 * TICK_HZ);
    scene.inputs[0].buttons = 0;
    scene_step(&scene, TICK_HZ);
    scene.inputs[0].buttons = scene.inputs[1].buttons = BUTTON_USE;
    assert_in_range(scene_step_until(&scene, EVENT_PICKUP, 600), 2 * TICK_HZ, 2 * TICK_HZ + 1);
    scene_end(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_in_18_ticks_with_a_noise_or_in_60_with_none),
        cmocka_unit_test(shut_it_stops_bodies_bolts_and_a_ball_above_a_crates_height),
        cmocka_unit_test(it_never_shuts_on_a_body),
        cmocka_unit_test(it_halves_the_reach_of_a_noise),
        cmocka_unit_test(a_blast_breaks_a_wooden_door_and_not_a_locked_one),
        cmocka_unit_test(only_the_key_of_its_colour_unlocks_it),
        cmocka_unit_test(a_switch_toggles_what_names_it),
        cmocka_unit_test(a_guard_goes_through_a_door_and_shuts_it),
        cmocka_unit_test(a_guard_notices_a_door_left_open),
        cmocka_unit_test(a_safe_keeps_its_progress_and_two_halve_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
