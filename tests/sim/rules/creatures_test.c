#include "tests/sim/rules/scene.h"

static float troll_facing_after(int start_deg, float target_deg, int ticks)
{
    Scene scene = scene_range(40);
    const Vec2 at = vec2_mount(vec2(20, 20), target_deg, vec2(10, 0));
    scene_spawn(&scene, "marker %f %f name=prey", at.x, at.y);
    const EntityId troll =
        scene_spawn(&scene, "troll 20 20 facing=%d speed=0 target=prey", start_deg);
    scene_step(&scene, ticks);
    const float facing_deg = scene_report(&scene, troll).facing_deg;
    assert_near(vec2_distance(scene_position(&scene, troll), vec2(20, 20)), 0, 0);
    scene_end(&scene);
    return facing_deg;
}

TEST(a_troll_turns_one_degree_a_tick_by_the_short_way)
{
    assert_near(troll_facing_after(0, 90, 30), 30, 0.01);
    assert_near(troll_facing_after(0, 90, 90), 90, 0.01);
    assert_near(troll_facing_after(0, 90, 200), 90, 0.01);
    assert_near(troll_facing_after(0, -90, 30), -30, 0.01);
    assert_near(troll_facing_after(170, -170, 19), -171, 0.01);
    assert_near(troll_facing_after(170, -170, 20), -170, 0.01);
}

TEST(a_troll_clubs_one_who_stands_but_not_one_who_circles_it)
{
    for (int circling = 0; circling <= 1; circling++) {
        Scene scene = scene_range(40);
        const int seat = scene_join(&scene, vec2(20, 22), 0);
        const EntityId body = scene_body(&scene, seat);
        const EntityId troll = scene_spawn(&scene, "troll 20 20 target=Player");
        for (int tick = 0; tick < 3 * TICK_HZ; tick++) {
            const Vec2 out = vec2_sub(scene_position(&scene, body), scene_position(&scene, troll));
            const Vec2 round = vec2_add_scaled(vec2_perp(out), out, 2 - vec2_length(out));
            const float off_deg =
                angle_difference(scene_report(&scene, troll).facing_deg, vec2_angle(out));
            const bool keeps_to_its_flank = circling && off_deg > 0 && off_deg < 150;
            input_set_move(&scene.inputs[seat], vec2_scale(round, keeps_to_its_flank));
            scene_step(&scene, 1);
        }
        assert_int_equal(scene_health(&scene, body) == 100, circling);
        scene_end(&scene);
    }
}

static bool smells(Scene scene, Vec2 wind)
{
    world_set_wind(scene.world, wind);
    scene_spawn(&scene, "troll 23 10 frozen=1");
    scene_spawn(&scene, "dummy 18 10");
    scene_step(&scene, 10);
    const bool smelt = scene_events(&scene, EVENT_SUSPECTED) > 0;
    scene_end(&scene);
    return smelt;
}

TEST(a_troll_smells_only_what_is_upwind_with_no_wall_between)
{
    assert_true(smells(scene_range(40), vec2(1, 0)));
    assert_false(smells(scene_range(40), vec2(-1, 0)));
    assert_false(smells(scene_range(40), vec2(0, 1)));
    assert_false(smells(scene_range(40), vec2(0, 0)));
    assert_false(smells(scene_divided(TILE_WALL), vec2(1, 0)));
}

TEST(a_club_does_not_reach_through_a_crate)
{
    Scene scene = scene_range(40);
    scene_spawn(&scene, "troll 20 20 speed=0");
    const EntityId exposed = scene_spawn(&scene, "dummy 21.5 19.4");
    scene_spawn(&scene, "crate 21.2 20.8 width=0.2 height=0.9");
    const EntityId covered = scene_spawn(&scene, "dummy 21.9 20.9");
    scene_step_until(&scene, EVENT_SWING, 3 * TICK_HZ);
    assert_true(scene_health(&scene, exposed) < 100);
    assert_int_equal(scene_health(&scene, covered), 100);
    scene_end(&scene);
}

TEST(a_turret_sweeps_about_its_facing_and_is_deaf)
{
    Scene scene = scene_range(40);
    const EntityId turret = scene_spawn(&scene, "turret 20 20 facing=90");
    scene_spawn(&scene, "ball 20 18 z=3 bounce=1");
    float least = 90;
    float most = 90;
    for (int tick = 0; tick < 10 * TICK_HZ; tick++) {
        scene_step(&scene, 1);
        least = minf(least, scene_report(&scene, turret).facing_deg);
        most = maxf(most, scene_report(&scene, turret).facing_deg);
    }
    assert_near(least, 40, 0.5);
    assert_near(most, 140, 0.5);
    assert_state(&scene, turret, "idle");
    scene_end(&scene);
}

TEST(a_turret_leads_a_runner)
{
    Scene scene = scene_range(64);
    scene_spawn(&scene, "turret 20 30");
    const int seat = scene_join(&scene, vec2(30, 30), 0);
    scene_step_until(&scene, EVENT_SPOTTED, 3 * TICK_HZ);
    input_set_move(&scene.inputs[seat], vec2(0, -1));
    /* The runner covers 2 m while the bolt flies, so a shot straight at them would miss. */
    scene_step_until(&scene, EVENT_HIT, 70);
    assert_int_equal(scene_events(&scene, EVENT_SHOT), 1);
    scene_end(&scene);
}

TEST(a_turret_does_not_track_through_a_wall)
{
    Scene scene = scene_divided(TILE_WALL);
    const EntityId turret = scene_spawn(&scene, "turret 12 10 harmless=1");
    const int seat = scene_join(&scene, vec2(18, 10), 0);
    scene_step_until(&scene, EVENT_SPOTTED, 3 * TICK_HZ);
    scene_place(&scene, seat, vec2(22, 13));
    scene_step(&scene, 2 * TICK_HZ);
    assert_near(scene_report(&scene, turret).facing_deg, 0, 0.01);
    scene_end(&scene);
}

enum { FLOCK = 5 };

static void measure_flock(const Scene *scene, const EntityId *crows, float *closest, float *widest)
{
    *closest = INFINITY;
    *widest = 0;
    for (int i = 0; i < FLOCK; i++) {
        for (int j = 0; j < i; j++) {
            const float apart =
                vec2_distance(scene_position(scene, crows[i]), scene_position(scene, crows[j]));
            *closest = minf(*closest, apart);
            *widest = maxf(*widest, apart);
        }
    }
}

TEST(crows_flock_then_scatter_and_caw_for_the_guards_then_settle)
{
    Scene scene = scene_range(64);
    EntityId crows[FLOCK];
    for (int i = 0; i < FLOCK; i++) {
        const Vec2 at = vec2_mount(vec2(30, 30), 72.0F * (float)i, vec2(1, 0));
        crows[i] = scene_spawn(&scene, "crow %f %f", at.x, at.y);
    }
    const EntityId guard = scene_spawn(&scene, "guard 30 21 facing=-90 frozen=1");
    float closest = 0;
    float widest = 0;
    scene_step(&scene, 20 * TICK_HZ);
    measure_flock(&scene, crows, &closest, &widest);
    assert_true(closest > 0.3F && widest < 4);

    const int seat = scene_join(&scene, scene_position(&scene, crows[0]), 0);
    scene_step_until(&scene, EVENT_CALL, 2 * TICK_HZ);
    scene_step(&scene, TICK_HZ);
    assert_state(&scene, guard, "search");
    measure_flock(&scene, crows, &closest, &widest);
    assert_true(widest > 5);
    assert_int_equal(scene_events(&scene, EVENT_HIT), 0);

    world_leave(scene.world, seat);
    scene_step(&scene, 40 * TICK_HZ);
    measure_flock(&scene, crows, &closest, &widest);
    assert_true(widest < 4);
    assert_state(&scene, crows[0], "idle");
    scene_end(&scene);
}

TEST(creatures_do_not_hurt_each_other)
{
    Scene scene = scene_range(40);
    scene_spawn(&scene, "turret 10 10");
    const EntityId between = scene_spawn(&scene, "guard 13 10 frozen=1");
    const EntityId dummy = scene_spawn(&scene, "dummy 16 10");
    scene_step_until(&scene, EVENT_DEATH, 10 * TICK_HZ);
    assert_false(scene_has(&scene, dummy));
    assert_int_equal(scene_health(&scene, between), lroundf(scene.tuning.guard_health));
    scene_end(&scene);
}

TEST(each_creature_has_the_cone_of_its_kind)
{
    static const struct {
        const char *kind;
        float fov_deg;
        float range_m;
    } CONES[] = {{"guard", 90, 10}, {"troll", 150, 8}, {"crow", 360, 5}, {"turret", 40, 16}};
    for (int i = 0; i < 4; i++) {
        Scene scene = scene_range(40);
        const EntityId watcher = scene_spawn(&scene, "%s 20 20 frozen=1", CONES[i].kind);
        const float edge_deg = CONES[i].fov_deg / 2;
        const Vec2 offsets[] = {vec2(CONES[i].range_m - 0.01F, 0), vec2(CONES[i].range_m, 0),
                                vec2_from_angle(4, edge_deg - 0.1F),
                                vec2_from_angle(4, edge_deg + 0.1F)};
        const bool seen[] = {true, false, true, CONES[i].fov_deg == 360};
        for (int j = 0; j < 4; j++) {
            const EntityId marker =
                scene_spawn(&scene, "marker %f %f", 20 + offsets[j].x, 20 + offsets[j].y);
            scene_step(&scene, 1);
            assert_int_equal(scene_sees(&scene, watcher, marker), seen[j]);
        }
        scene_end(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_troll_turns_one_degree_a_tick_by_the_short_way),
        cmocka_unit_test(a_troll_clubs_one_who_stands_but_not_one_who_circles_it),
        cmocka_unit_test(a_troll_smells_only_what_is_upwind_with_no_wall_between),
        cmocka_unit_test(a_club_does_not_reach_through_a_crate),
        cmocka_unit_test(a_turret_sweeps_about_its_facing_and_is_deaf),
        cmocka_unit_test(a_turret_leads_a_runner),
        cmocka_unit_test(a_turret_does_not_track_through_a_wall),
        cmocka_unit_test(crows_flock_then_scatter_and_caw_for_the_guards_then_settle),
        cmocka_unit_test(creatures_do_not_hurt_each_other),
        cmocka_unit_test(each_creature_has_the_cone_of_its_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
