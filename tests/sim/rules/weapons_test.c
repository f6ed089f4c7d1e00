#include "shared/game/weapon_geometry.h"
#include "tests/sim/rules/scene.h"

TEST(the_blaster_fires_from_two_mounts_that_turn_with_the_body)
{
    Scene scene = scene_range(40);
    scene_use(&scene, scene_join(&scene, vec2(10, 10), 90), WEAPON_BLASTER);
    EntityId bolts[2];
    assert_int_equal(scene_find(&scene, KIND_BOLT, bolts, 2), 2);
    for (int i = 0; i < 2; i++) {
        assert_near(scene_position(&scene, bolts[i]).x, i == 0 ? 9.7 : 10.3, 0.001);
        assert_near(scene_position(&scene, bolts[i]).y, 10.5 + 40.0 / 60, 0.001);
    }
    scene_end(&scene);
}

TEST(the_blaster_overheats_and_locks_until_cold)
{
    Scene scene = scene_range(64);
    const int seat = scene_join(&scene, vec2(10, 10), 0);
    scene.inputs[seat].buttons = BUTTON_WEAPON(WEAPON_BLASTER);
    /* Each volley adds 42 ticks of heat and 18 pass before the next: the sixth reaches 144. */
    scene_step(&scene, 1 + 5 * 18);
    assert_int_equal(scene_events(&scene, EVENT_SHOT), 6);
    assert_int_equal(scene_step_until(&scene, EVENT_SHOT, 600), 144);
    scene_end(&scene);
}

static int health_after_a_volley(Scene scene, float shooter_x)
{
    const EntityId dummy = scene_spawn(&scene, "dummy 24 10");
    scene_use(&scene, scene_join(&scene, vec2(shooter_x, 10), 0), WEAPON_BLASTER);
    scene_step(&scene, TICK_HZ);
    const int health = scene_health(&scene, dummy);
    scene_end(&scene);
    return health;
}

TEST(bolts_cross_a_low_wall_but_no_wall_or_crate)
{
    assert_int_equal(health_after_a_volley(scene_divided(TILE_LOW_WALL), 15), 100 - 2 * 13);
    assert_int_equal(health_after_a_volley(scene_divided(TILE_WALL), 15), 100);
    Scene scene = scene_range(40);
    scene_spawn(&scene, "crate 20 10 facing=45");
    assert_int_equal(health_after_a_volley(scene, 15), 100);
}

TEST(a_muzzle_pushed_through_a_thin_crate_fires_nothing_beyond_it)
{
    Scene scene = scene_range(40);
    scene_spawn(&scene, "crate 20.02 10 width=0.04 height=4");
    assert_int_equal(health_after_a_volley(scene, 19.6F), 100);
}

TEST(nothing_at_top_speed_crosses_a_thin_wall_from_any_angle)
{
    static const char *const rows[] = {".......", ".#####.", ".#...#.", ".#.S.#.",
                                       ".#...#.", ".#####.", ".......", NULL};
    Scene scene = scene_drawn(rows);
    scene_start(&scene, MODE_RANGE);
    for (int degrees = 0; degrees < 360; degrees++) {
        const EntityId bolt = scene_spawn(&scene, "bolt 3.5 3.5 speed=300 facing=%d", degrees);
        const EntityId ball =
            scene_spawn(&scene, "ball 3.5 3.5 z=1 speed=300 bounce=1 fuse=0.1 facing=%d", degrees);
        scene_step(&scene, 5);
        assert_false(scene_has(&scene, bolt));
        const Vec2 stops[] = {scene_last_event(&scene, EVENT_IMPACT).position,
                              scene_position(&scene, ball)};
        for (int i = 0; i < 2; i++) {
            assert_near(stops[i].x, 3.5, 1.5);
            assert_near(stops[i].y, 3.5, 1.5);
        }
    }
    scene_end(&scene);
}

TEST(walls_that_touch_at_a_corner_pass_no_sight_and_no_shot)
{
    for (int turn = 0; turn < 4; turn++) {
        const Vec2 corner = vec2(8, 8);
        const Vec2 diagonal = vec2_rotate(vec2(0.5F, 0.5F), 90.0F * (float)turn);
        Scene scene = scene_floor(16);
        for (int side = -1; side <= 1; side += 2) {
            const Vec2 wall = vec2_add_scaled(corner, vec2_perp(diagonal), (float)side);
            tile_grid_set(&scene.map->tiles, (int)wall.x, (int)wall.y, TILE_WALL);
        }
        scene_start(&scene, MODE_RANGE);
        const Vec2 post = vec2_sub(corner, diagonal);
        const int facing = 45 + 90 * turn;
        const EntityId guard =
            scene_spawn(&scene, "guard %f %f facing=%d frozen=1", post.x, post.y, facing);
        const int seat = scene_join(&scene, vec2_add(corner, diagonal), (float)facing + 180);
        const EntityId body = scene_body(&scene, seat);
        scene_spawn(&scene, "bolt %f %f speed=40 facing=%d", post.x + diagonal.x * 0.9,
                    post.y + diagonal.y * 0.9, facing);
        scene_use(&scene, seat, WEAPON_BLASTER);
        scene_use(&scene, seat, WEAPON_SWORD);
        scene_step(&scene, 30);
        assert_false(scene_sees(&scene, guard, body) || scene_events(&scene, EVENT_HIT) > 0);
        scene_end(&scene);
    }
}

/* The victim stands at (21.5, 10), and the player swings from 1.95 m to the west. */
static int health_after_a_swing(Scene scene, const char *victim_kind, int facing)
{
    const bool creature = kind_is_creature(kind_by_name(victim_kind));
    const EntityId victim = scene_spawn(&scene, "%s 21.5 10 facing=%d%s", victim_kind, facing,
                                        creature ? " frozen=1" : "");
    scene_use(&scene, scene_join(&scene, vec2(19.55F, 10), 0), WEAPON_SWORD);
    scene_step(&scene, 20);
    assert_int_equal(scene_events(&scene, EVENT_NOISE), 0);
    const int health = scene_health(&scene, victim);
    scene_end(&scene);
    return health;
}

TEST(a_silent_swing_hurts_once_from_the_front_and_kills_from_behind)
{
    assert_int_equal(health_after_a_swing(scene_range(40), "dummy", 180), 100 - 45);
    assert_int_equal(health_after_a_swing(scene_range(40), "dummy", 90), 100 - 45);
    assert_int_equal(health_after_a_swing(scene_range(40), "dummy", 0), 0);
    assert_int_equal(health_after_a_swing(scene_range(40), "guard", 0), 0);
}

TEST(a_stab_in_the_back_never_kills_a_troll)
{
    assert_int_equal(health_after_a_swing(scene_range(40), "troll", 0), 260 - 45);
}

TEST(a_guard_survives_a_stab_from_the_front_or_when_alert)
{
    assert_true(health_after_a_swing(scene_range(40), "guard", 180) > 0);
    Scene scene = scene_range(40);
    scene_spawn(&scene, "marker 30 10 name=lure");
    const EntityId guard = scene_spawn(&scene, "guard 21 10 frozen=1 target=lure");
    scene_step(&scene, 1);
    scene_use(&scene, scene_join(&scene, vec2(20, 10), 0), WEAPON_SWORD);
    scene_step(&scene, 20);
    assert_int_equal(scene_events(&scene, EVENT_HIT), 1);
    assert_true(scene_has(&scene, guard));
    scene_end(&scene);
}

TEST(a_sword_does_not_cut_through_a_wall)
{
    assert_int_equal(health_after_a_swing(scene_divided(TILE_WALL), "dummy", 0), 100);
}

TEST(a_bolt_through_the_blade_does_not_hurt_its_wielder)
{
    Scene scene = scene_range(40);
    const int seat = scene_join(&scene, vec2(10, 10), 0);
    scene_spawn(&scene, "bolt 11 8 facing=90 speed=30");
    scene_use(&scene, seat, WEAPON_SWORD);
    scene_step(&scene, 20);
    assert_int_equal(scene_health(&scene, scene_body(&scene, seat)), 100);
    scene_end(&scene);
}

/* The rival runs across the line of fire, and was on it `ago` ticks before the bolts arrive. */
static bool hits_runner(int ago, int rewind_ticks)
{
    Scene scene = scene_floor(40);
    scene_start(&scene, MODE_DEATHMATCH);
    const int shooter = scene_join(&scene, vec2(5, 5), 0);
    const int runner = scene_join(&scene, vec2(30, 30), 0);
    scene_reach_play(&scene);
    /* Bolts cover the 10 m from the mounts in 15 ticks. */
    scene_place(&scene, shooter, vec2(10, 20));
    scene_place(&scene, runner, vec2(20.5F, 20 - 0.1F * (float)(30 + 15 - ago)));
    input_set_move(&scene.inputs[runner], vec2(0, 1));
    scene.inputs[shooter].rewind = (uint16_t)(rewind_ticks * INPUT_REWIND_STEPS);
    scene_step(&scene, 30);
    scene_use(&scene, shooter, WEAPON_BLASTER);
    scene_step(&scene, 30);
    const bool hit = scene_events(&scene, EVENT_HIT) > 0;
    scene_end(&scene);
    return hit;
}

TEST(bolts_meet_bodies_where_the_shooter_saw_them_up_to_a_quarter_second)
{
    assert_true(hits_runner(0, 0));
    assert_false(hits_runner(12, 0));
    assert_true(hits_runner(12, 12));
    assert_false(hits_runner(0, 12));
    assert_false(hits_runner(30, 30));
}

TEST(a_shot_barrel_blows_up_its_neighbours_and_credits_the_shooter)
{
    Scene scene = scene_range(40);
    scene_spawn(&scene, "barrel 15 10");
    scene_spawn(&scene, "barrel 18 10");
    const EntityId dummy = scene_spawn(&scene, "dummy 19 10");
    const EntityId guard = scene_spawn(&scene, "guard 12 10 frozen=1 facing=0 range=9");
    scene_step(&scene, 1);
    assert_true(scene_sees(&scene, guard, dummy));
    const int seat = scene_join(&scene, vec2(15, 20), -90);
    scene_use(&scene, seat, WEAPON_BLASTER);
    scene_step(&scene, 30);
    assert_int_equal(scene_events(&scene, EVENT_BLAST), 2);
    assert_int_equal(scene_find(&scene, KIND_BARREL, NULL, 0), 0);
    assert_int_equal(scene_health(&scene, dummy), 100 - lround(110 + (40 - 110) / 3.5));
    assert_int_equal(scene_last_event(&scene, EVENT_HIT).actor.seat, seat);
    scene_end(&scene);
}

TEST(a_high_bolt_passes_over_walls_and_heads)
{
    Scene scene = scene_divided(TILE_WALL);
    const EntityId dummy = scene_spawn(&scene, "dummy 24 10");
    scene_spawn(&scene, "bolt 10 10 z=4 vx=40");
    scene_step_until(&scene, EVENT_IMPACT, TICK_HZ);
    assert_near(scene_last_event(&scene, EVENT_IMPACT).position.x, 40, 0.05);
    assert_int_equal(scene_health(&scene, dummy), 100);
    scene_end(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_blaster_fires_from_two_mounts_that_turn_with_the_body),
        cmocka_unit_test(the_blaster_overheats_and_locks_until_cold),
        cmocka_unit_test(bolts_cross_a_low_wall_but_no_wall_or_crate),
        cmocka_unit_test(a_muzzle_pushed_through_a_thin_crate_fires_nothing_beyond_it),
        cmocka_unit_test(nothing_at_top_speed_crosses_a_thin_wall_from_any_angle),
        cmocka_unit_test(walls_that_touch_at_a_corner_pass_no_sight_and_no_shot),
        cmocka_unit_test(a_silent_swing_hurts_once_from_the_front_and_kills_from_behind),
        cmocka_unit_test(a_stab_in_the_back_never_kills_a_troll),
        cmocka_unit_test(a_guard_survives_a_stab_from_the_front_or_when_alert),
        cmocka_unit_test(a_sword_does_not_cut_through_a_wall),
        cmocka_unit_test(a_bolt_through_the_blade_does_not_hurt_its_wielder),
        cmocka_unit_test(bolts_meet_bodies_where_the_shooter_saw_them_up_to_a_quarter_second),
        cmocka_unit_test(a_shot_barrel_blows_up_its_neighbours_and_credits_the_shooter),
        cmocka_unit_test(a_high_bolt_passes_over_walls_and_heads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
