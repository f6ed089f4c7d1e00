#include "shared/game/client_terrain.h"
#include "shared/game/pawn.h"
#include "shared/math/rng.h"
#include "shared/sim/fog.h"
#include "tests/sim/rules/scene.h"

static float distance_in_a_second(Input input)
{
    Scene scene = scene_range(64);
    const int seat = scene_join(&scene, vec2(30, 30), 0);
    scene.inputs[seat] = input;
    scene_step(&scene, TICK_HZ);
    const float metres =
        vec2_distance(scene_position(&scene, scene_body(&scene, seat)), vec2(30, 30));
    scene_end(&scene);
    return metres;
}

TEST(a_player_runs_at_six_and_sneaks_at_two_and_a_half)
{
    assert_near(distance_in_a_second((Input){.move_x = 127}), 6, 0.001);
    assert_near(distance_in_a_second((Input){.move_y = -127, .buttons = BUTTON_SNEAK}), 2.5, 0.03);
}

TEST(no_input_buys_more_speed)
{
    /* Each axis is rounded to a millimetre a tick: at most 60 * 0.0007 m. */
    assert_near(distance_in_a_second((Input){.move_x = -128, .move_y = -128}), 6, 0.043);
}

TEST(a_player_slides_along_a_wall)
{
    Scene scene = scene_divided(TILE_WALL);
    const int seat = scene_join(&scene, vec2(19, 10), 0);
    input_set_move(&scene.inputs[seat], vec2(1, 1));
    scene_step(&scene, 2 * TICK_HZ);
    const Vec2 end = scene_position(&scene, scene_body(&scene, seat));
    assert_near(end.x, 20 - 0.4, 0.01);
    assert_near(end.y, 10 + 2 * 6 * sqrt(0.5), 0.06);
    scene_end(&scene);
}

TEST(rivals_ease_each_other_aside_and_teammates_do_not)
{
    for (int together = 0; together <= 1; together++) {
        Scene scene = scene_floor(40);
        scene_start(&scene, together ? MODE_RANGE : MODE_DEATHMATCH);
        const EntityId left = scene_body(&scene, scene_join(&scene, vec2(10, 10), 0));
        const EntityId right = scene_body(&scene, scene_join(&scene, vec2(10.2F, 10), 0));
        scene_step(&scene, 4);
        assert_near(scene_position(&scene, right).x - scene_position(&scene, left).x,
                    together ? 0.2 : 0.2 + 4 * 0.05, 0.01);
        scene_step(&scene, TICK_HZ);
        assert_near(scene_position(&scene, right).x - scene_position(&scene, left).x,
                    together ? 0.2 : 0.8, 0.01);
        scene_end(&scene);
    }
}

TEST(a_blast_throws_nobody_through_a_wall_from_any_angle)
{
    static const char *const rows[] = {".......", ".#####.", ".#...#.", ".#.S.#.",
                                       ".#...#.", ".#####.", ".......", NULL};
    Scene scene = scene_drawn(rows);
    scene.tuning.grenade_push = 100;
    scene.tuning.grenade_damage = scene.tuning.grenade_edge_damage = 0;
    scene_start(&scene, MODE_RANGE);
    const Vec2 middle = vec2(3.5F, 3.5F);
    const int seat = scene_join(&scene, middle, 0);
    for (int degrees = 0; degrees < 360; degrees++) {
        scene_place(&scene, seat, middle);
        const Vec2 behind = vec2_mount(middle, (float)degrees, vec2(-0.5F, 0));
        scene_spawn(&scene, "grenade %f %f fuse=0", behind.x, behind.y);
        scene_step(&scene, 20);
        const Vec2 moved = vec2_sub(scene_position(&scene, scene_body(&scene, seat)), middle);
        assert_near(maxf(fabsf(moved.x), fabsf(moved.y)), 1.5 - 0.4, 0.01);
    }
    scene_end(&scene);
}

TEST(a_client_predicts_the_server_exactly_among_obstacles)
{
    Scene scene = scene_range(16);
    scene_spawn(&scene, "crate 5.1234 8.4321 width=2.3456 facing=33.333");
    scene_spawn(&scene, "crate 9 5 facing=71.77 height=3");
    const int seat = scene_join(&scene, vec2(8, 8), 0);
    scene_step(&scene, 1);
    Fog *fog = fog_create();
    ClientTerrain *ground = client_terrain_create(scene.map);
    fog_update(fog, scene.world);
    const View *view = fog_view(fog, seat);
    client_terrain_update(ground, view->entities, view->entity_count);

    Pawn predicted = view->own.pawn;
    Rng rng = rng_make(5);
    for (int tick = 0; tick < 5000; tick++) {
        if (tick % 25 == 0) {
            input_set_move(&scene.inputs[seat], vec2_from_angle(1, rng_range(&rng, 0, 360)));
            scene.inputs[seat].buttons = (uint16_t)rng_below(&rng, 8);
        }
        pawn_step(&predicted, scene.inputs[seat], &scene.tuning, client_terrain_get(ground));
        scene_step(&scene, 1);
        const Pawn actual = world_own_state(scene.world, seat).pawn;
        assert_memory_equal(&predicted, &actual, sizeof actual);
    }
    client_terrain_destroy(ground);
    fog_destroy(fog);
    scene_end(&scene);
}

TEST(health_returns_after_a_quiet_spell)
{
    Scene scene = scene_range(40);
    const EntityId body = scene_body(&scene, scene_join(&scene, vec2(10, 10), 0));
    scene_spawn(&scene, "grenade 10 10 fuse=0");
    scene_step(&scene, 1 + 6 * TICK_HZ);
    assert_int_equal(scene_health(&scene, body), 10);
    scene_step(&scene, 2 * TICK_HZ + 1);
    assert_int_equal(scene_health(&scene, body), 30);
    scene_step(&scene, 20 * TICK_HZ);
    assert_int_equal(scene_health(&scene, body), 100);
    scene_end(&scene);
}

TEST(names_are_clean_and_whole)
{
    Scene scene = scene_range(16);
    const PlayerInfo *player_infos = world_standings(scene.world);
    /* Fifteen two-byte letters fill the 31 bytes as far as whole letters can. */
    const char *long_name = "éééééééééééééééééééé";
    assert_string_equal(player_infos[world_join(scene.world, long_name, false)].name,
                        "ééééééééééééééé");
    assert_string_equal(player_infos[world_join(scene.world, " a\x1b\nb ", false)].name, "a b");
    scene_end(&scene);
}

static float run_east_from_17(Scene scene, const char *obstacle)
{
    if (obstacle != NULL) {
        scene_spawn(&scene, "%s", obstacle);
    }
    const int seat = scene_join(&scene, vec2(17, 10), 0);
    scene.inputs[seat].move_x = 127;
    scene_step(&scene, TICK_HZ);
    const float x = scene_position(&scene, scene_body(&scene, seat)).x;
    scene_end(&scene);
    return x;
}

TEST(all_ground_but_a_bush_stops_a_runner)
{
    assert_near(run_east_from_17(scene_divided(TILE_WALL), NULL), 19.6, 0.01);
    assert_near(run_east_from_17(scene_divided(TILE_LOW_WALL), NULL), 19.6, 0.01);
    assert_near(run_east_from_17(scene_range(40), "crate 21 10 width=2 height=4"), 19.6, 0.01);
    /* Between two, because a runner slips round one. Their centres are 0.8 m from the body's. */
    Scene barrels = scene_range(40);
    scene_spawn(&barrels, "barrel 20 9.52");
    assert_near(run_east_from_17(barrels, "barrel 20 10.48"), 20 - 0.64, 0.01);
    Scene bush = scene_floor(40);
    map_add_object(bush.map, MAP_BUSH, vec2(20, 10))->size = vec2(2, 2);
    scene_start(&bush, MODE_RANGE);
    assert_near(run_east_from_17(bush, NULL), 23, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_runs_at_six_and_sneaks_at_two_and_a_half),
        cmocka_unit_test(no_input_buys_more_speed),
        cmocka_unit_test(a_player_slides_along_a_wall),
        cmocka_unit_test(rivals_ease_each_other_aside_and_teammates_do_not),
        cmocka_unit_test(a_blast_throws_nobody_through_a_wall_from_any_angle),
        cmocka_unit_test(a_client_predicts_the_server_exactly_among_obstacles),
        cmocka_unit_test(health_returns_after_a_quiet_spell),
        cmocka_unit_test(names_are_clean_and_whole),
        cmocka_unit_test(all_ground_but_a_bush_stops_a_runner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
