#include "shared/game/weapon_geometry.h"
#include "tests/sim/rules/scene.h"

static void aim_throw(Scene *scene, int seat, float distance_m, float elevation_deg)
{
    input_set_throw(&scene->inputs[seat],
                    throw_force_for(distance_m, elevation_deg, &scene->tuning), elevation_deg);
}

TEST(a_shot_follows_the_closed_form_and_so_does_what_clients_are_sent)
{
    Scene scene = scene_range(300);
    world_set_wind(scene.world, vec2(0, 2));
    const EntityId ball = scene_spawn(&scene, "ball 10 100 speed=50 elevation=45");
    const double part = 50 * sqrt(0.5);
    for (int tick = 1; tick <= 424; tick++) {
        scene_step(&scene, 1);
        const double t = tick / 60.0;
        const Vec3 at = scene_report(&scene, ball).position;
        assert_near(at.x, 10 + part * t, 1e-6);
        assert_near(at.y, 100 + t * t, 1e-6);
        assert_near(at.z, part * t - 5 * t * t, 1e-6);
        const EntityView seen = scene_entity(&scene, ball);
        assert_near(vec3_length(vec3_sub(vec3_lift(seen.position, seen.z), at)), 0, 0.01);
    }
    scene_end(&scene);
}

TEST(clients_follow_a_ball_through_bounces_rest_and_a_change_of_wind)
{
    Scene scene = scene_divided(TILE_WALL);
    const EntityId ball = scene_spawn(&scene, "ball 14 10 z=1 vx=9 vz=3 bounce=0.6");
    for (int tick = 0; tick < 30 * TICK_HZ; tick++) {
        if (tick == 10) {
            world_set_wind(scene.world, vec2(1, 3));
        }
        scene_step(&scene, 1);
        const EntityView seen = scene_entity(&scene, ball);
        const Vec3 at = scene_report(&scene, ball).position;
        assert_near(vec3_length(vec3_sub(vec3_lift(seen.position, seen.z), at)), 0, 0.01);
    }
    assert_near(vec3_length(scene_report(&scene, ball).velocity), 0, 0);
    scene_end(&scene);
}

TEST(a_ball_holds_its_orbit_for_a_hundred_turns)
{
    Scene scene = scene_floor(64);
    scene.tuning.world_gravity = 0;
    scene_start(&scene, MODE_RANGE);
    scene_spawn(&scene, "attractor 32 32 strength=250");
    const EntityId ball = scene_spawn(&scene, "ball 42 32 vy=5");
    float lowest_x = 42;
    for (int second = 0; second < 1257; second++) {
        scene_step(&scene, TICK_HZ);
        assert_near(vec2_distance(scene_position(&scene, ball), vec2(32, 32)), 10, 0.1);
        lowest_x = minf(lowest_x, scene_position(&scene, ball).x);
    }
    assert_near(lowest_x, 22, 0.1);
    scene_end(&scene);
}

TEST(a_throw_lands_at_the_cursor_along_the_previewed_arc)
{
    Scene scene = scene_range(64);
    const int seat = scene_join(&scene, vec2(10, 10), 90);
    aim_throw(&scene, seat, 12, 60);
    Flight preview = throw_flight(WEAPON_GRENADE, vec2(10, 10), scene.inputs[seat], &scene.tuning);
    scene_use(&scene, seat, WEAPON_GRENADE);
    const EntityId grenade = scene_only(&scene, KIND_GRENADE);
    FlightContact contact = {0};
    while (!contact.hit) {
        contact = flight_step(&preview, world_terrain(scene.world), (FlightForces){.gravity = 10},
                              1.0 / TICK_HZ);
        const Vec3 flown = scene_report(&scene, grenade).position;
        assert_near(vec3_length(vec3_sub(flown, preview.position)), 0, 0);
        scene_step(&scene, 1);
    }
    assert_near(contact.position.x, 10, 0.001);
    assert_near(contact.position.y, 22, 0.03);
    scene_end(&scene);
}

TEST(full_force_is_fifteen_metres_a_second)
{
    const Tuning tuning = tuning_defaults();
    const Input beyond_full = {.force = 60000, .elevation = 200};
    const Flight flight = throw_flight(WEAPON_DECOY, vec2(0, 0), beyond_full, &tuning);
    assert_near(flight.velocity.z, 15, 1e-9);
    assert_near(flight.velocity.x, 0, 1e-9);
}

TEST(a_grenade_clears_a_wall_and_goes_off_in_its_ring_after_its_fuse)
{
    Scene scene = scene_divided(TILE_WALL);
    world_set_wind(scene.world, vec2(0, 1));
    const int seat = scene_join(&scene, vec2(15, 10), 0);
    aim_throw(&scene, seat, 11, 60);
    scene_use(&scene, seat, WEAPON_GRENADE);
    const EntityView ring = scene_entity(&scene, scene_only(&scene, KIND_LANDING));
    scene_step_until(&scene, EVENT_BOUNCE, 5 * TICK_HZ);
    assert_int_equal(scene_step_until(&scene, EVENT_BLAST, TICK_HZ), 48);
    const Vec2 blast = scene_last_event(&scene, EVENT_BLAST).position;
    assert_true(blast.x > 25);
    assert_near(vec2_distance(blast, ring.position), 0, 0.002);
    assert_near(ring.size.x, 6, 0);
    assert_int_equal(scene_find(&scene, KIND_LANDING, NULL, 0), 0);
    scene_end(&scene);
}

TEST(a_blast_reaches_three_metres_and_walls_shield_it)
{
    Scene scene = scene_divided(TILE_WALL);
    const EntityId inside = scene_spawn(&scene, "dummy 19 12.9");
    const EntityId outside = scene_spawn(&scene, "dummy 19 6.9");
    const EntityId shielded = scene_spawn(&scene, "dummy 21.5 10");
    scene_spawn(&scene, "grenade 19 10 fuse=0.5");
    assert_int_equal(scene_step_until(&scene, EVENT_BLAST, TICK_HZ), 30);
    assert_true(scene_health(&scene, inside) < 100);
    assert_int_equal(scene_health(&scene, outside), 100);
    assert_int_equal(scene_health(&scene, shielded), 100);
    scene_end(&scene);
}

TEST(a_grenade_hurts_its_thrower_but_no_teammate_and_never_kills_from_full_health)
{
    Scene scene = scene_floor(40);
    scene.tuning.grenade_damage = scene.tuning.grenade_edge_damage = 500;
    scene_start(&scene, MODE_RANGE);
    const int thrower = scene_join(&scene, vec2(10, 10), 0);
    const int teammate = scene_join(&scene, vec2(11, 10), 0);
    input_set_throw(&scene.inputs[thrower], 10, 90);
    scene_use(&scene, thrower, WEAPON_GRENADE);
    scene_step_until(&scene, EVENT_BLAST, 3 * TICK_HZ);
    assert_int_equal(scene_health(&scene, scene_body(&scene, thrower)), 1);
    assert_int_equal(scene_health(&scene, scene_body(&scene, teammate)), 100);
    scene_end(&scene);
}

static bool escapes_a_grenade_at_its_feet(unsigned buttons)
{
    Scene scene = scene_range(40);
    const int seat = scene_join(&scene, vec2(10, 10), 0);
    scene_spawn(&scene, "grenade 10 10 z=2");
    scene_step_until(&scene, EVENT_BOUNCE, TICK_HZ);
    scene.inputs[seat] = (Input){.move_x = 127, .buttons = (uint16_t)buttons};
    scene_step_until(&scene, EVENT_BLAST, TICK_HZ);
    const bool unhurt = scene_events(&scene, EVENT_HIT) == 0;
    scene_end(&scene);
    return unhurt;
}

TEST(a_runner_escapes_a_grenade_and_a_sneaker_does_not)
{
    assert_true(escapes_a_grenade_at_its_feet(0));
    assert_false(escapes_a_grenade_at_its_feet(BUTTON_SNEAK));
}

TEST(two_are_carried_and_one_comes_back_in_ten_seconds)
{
    Scene scene = scene_range(64);
    const int seat = scene_join(&scene, vec2(10, 10), 0);
    aim_throw(&scene, seat, 15, 45);
    scene.inputs[seat].buttons = BUTTON_WEAPON(WEAPON_DECOY);
    scene_step(&scene, 10 * TICK_HZ);
    assert_int_equal(scene_events(&scene, EVENT_THROW), 2);
    assert_int_equal(scene_step_until(&scene, EVENT_THROW, TICK_HZ), 1);
    scene_end(&scene);
}

TEST(a_decoy_draws_a_guard_to_its_bounces_and_not_to_the_thrower)
{
    Scene scene = scene_range(64);
    const EntityId guard = scene_spawn(&scene, "guard 30 24 facing=0");
    const int seat = scene_join(&scene, vec2(18, 30), 0);
    aim_throw(&scene, seat, 9, 45);
    scene_use(&scene, seat, WEAPON_DECOY);
    const EntityId ball = scene_only(&scene, KIND_BALL);
    scene_step_until(&scene, EVENT_BOUNCE, 3 * TICK_HZ);
    scene_step(&scene, 4 * TICK_HZ);
    assert_state(&scene, guard, "suspicious");
    assert_int_equal(scene_events(&scene, EVENT_NOISE), scene_events(&scene, EVENT_BOUNCE));
    const EntityView seen = scene_entity(&scene, guard);
    assert_true(seen.flags & ENTITY_HAS_FOCUS);
    assert_near(vec2_distance(seen.focus, scene_position(&scene, ball)), 0, 0.5);
    assert_near(vec2_distance(scene_position(&scene, guard), seen.focus), 0, 1.3);
    scene_step(&scene, 2 * TICK_HZ);
    assert_false(scene_has(&scene, ball));
    assert_int_equal(scene_events(&scene, EVENT_SPOTTED) + scene_events(&scene, EVENT_HIT), 0);
    scene_end(&scene);
}

TEST(a_long_flight_keeps_its_ring_true_and_an_endless_one_ends)
{
    for (int gravity = 1; gravity >= 0; gravity--) {
        Scene scene = scene_floor(200);
        scene.tuning.world_gravity = (float)gravity;
        scene_start(&scene, MODE_RANGE);
        const int seat = scene_join(&scene, vec2(10, 10), 0);
        input_set_throw(&scene.inputs[seat], 100, gravity ? 80 : 90);
        scene_use(&scene, seat, WEAPON_GRENADE);
        scene_step(&scene, 27 * TICK_HZ);
        const Vec2 ring = scene_entity(&scene, scene_only(&scene, KIND_LANDING)).position;
        scene_step_until(&scene, EVENT_BLAST, 35 * TICK_HZ);
        assert_near(vec2_distance(scene_last_event(&scene, EVENT_BLAST).position, ring), 0, 0.002);
        scene_end(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_follows_the_closed_form_and_so_does_what_clients_are_sent),
        cmocka_unit_test(clients_follow_a_ball_through_bounces_rest_and_a_change_of_wind),
        cmocka_unit_test(a_ball_holds_its_orbit_for_a_hundred_turns),
        cmocka_unit_test(a_throw_lands_at_the_cursor_along_the_previewed_arc),
        cmocka_unit_test(full_force_is_fifteen_metres_a_second),
        cmocka_unit_test(a_grenade_clears_a_wall_and_goes_off_in_its_ring_after_its_fuse),
        cmocka_unit_test(a_blast_reaches_three_metres_and_walls_shield_it),
        cmocka_unit_test(
            a_grenade_hurts_its_thrower_but_no_teammate_and_never_kills_from_full_health),
        cmocka_unit_test(a_runner_escapes_a_grenade_and_a_sneaker_does_not),
        cmocka_unit_test(two_are_carried_and_one_comes_back_in_ten_seconds),
        cmocka_unit_test(a_decoy_draws_a_guard_to_its_bounces_and_not_to_the_thrower),
        cmocka_unit_test(a_long_flight_keeps_its_ring_true_and_an_endless_one_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
