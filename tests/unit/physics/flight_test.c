#include "shared/physics/flight.h"

#include "tests/support/check_vec2.h"
#include "tests/support/ground.h"

static const double DT_S = 1.0 / 60;
static const FlightForces STILL_AIR = {.gravity = 10};

static Flight ball(Vec3 position, Vec3 velocity, float bounce)
{
    return (Flight){position, velocity, 0.15F, bounce, false};
}

/* Returns the greatest height on the way. */
static double fly(Flight *flight, const Terrain *terrain, FlightForces forces, int ticks)
{
    double highest = 0;
    for (int tick = 0; tick < ticks; tick++) {
        flight_step(flight, terrain, forces, DT_S);
        Circle disc = {vec3_flat(flight->position), flight->radius};
        assert_true(flight->position.z >= 0);
        assert_near(terrain_depth(terrain, disc, (float)flight->position.z), 0, 0.005);
        highest = fmax(highest, flight->position.z);
    }
    return highest;
}

static FlightContact fly_to_contact(Flight *flight, const Terrain *terrain, double *time_s)
{
    for (int tick = 0; tick < 1000; tick++) {
        FlightContact contact = flight_step(flight, terrain, STILL_AIR, DT_S);
        if (contact.hit) {
            *time_s = tick * DT_S + contact.time_s;
            return contact;
        }
    }
    fail();
    return (FlightContact){0};
}

TEST(a_shot_at_45_degrees_flies_the_textbook_arc)
{
    Terrain *terrain = ground_open(300);
    Flight shot = ball(vec3(10, 10, 0), vec3_from_angles(50, 0, 45), 0.5F);
    const double table[3][2] = {{35.355, 30.355}, {70.711, 50.711}, {106.066, 61.066}};
    for (int second = 0; second < 3; second++) {
        fly(&shot, terrain, STILL_AIR, 60);
        assert_near(shot.position.x - 10, table[second][0], 0.001);
        assert_near(shot.position.z, table[second][1], 0.001);
    }
    assert_near(fly(&shot, terrain, STILL_AIR, 60), 62.5, 0.001);
    double time_s = 0;
    assert_near(fly_to_contact(&shot, terrain, &time_s).position.x - 10, 250, 1e-6);
    assert_near(4 + time_s, 7.071, 0.001);
    terrain_destroy(terrain);
}

TEST(a_crosswind_matches_the_closed_form_on_every_tick)
{
    Terrain *terrain = ground_open(300);
    Flight shot = ball(vec3(10, 10, 0), vec3_from_angles(50, 0, 45), 0.5F);
    for (int tick = 1; tick <= 180; tick++) {
        double t = tick * DT_S;
        fly(&shot, terrain, (FlightForces){.gravity = 10, .wind = {0, 2}}, 1);
        assert_near(shot.position.x, 10 + 50 * sqrt(0.5) * t, 1e-9);
        assert_near(shot.position.y, 10 + t * t, 1e-9);
        assert_near(shot.position.z, 50 * sqrt(0.5) * t - 5 * t * t, 1e-9);
    }
    assert_near(shot.position.y - 10, 9, 1e-9);
    terrain_destroy(terrain);
}

TEST(a_shot_straight_up_comes_back)
{
    Terrain *terrain = ground_open(16);
    Flight shot = ball(vec3(8, 8, 0), vec3_from_angles(50, 30, 90), 0.5F);
    double time_s = 0;
    assert_vec2(vec3_flat(fly_to_contact(&shot, terrain, &time_s).position), 8, 8, 0);
    assert_near(time_s, 10, 1e-6);
    terrain_destroy(terrain);
}

TEST(a_perfect_ball_is_back_at_5_m_every_2_s)
{
    Terrain *terrain = ground_open(16);
    Flight dropped = ball(vec3(8, 8, 5), vec3(0, 0, 0), 1);
    Flight watched = dropped;
    double time_s = 0;
    assert_near(fly_to_contact(&watched, terrain, &time_s).speed, 10, 1e-6);
    assert_near(time_s, 1, 1e-6);
    for (int bounce = 0; bounce < 100; bounce++) {
        fly(&dropped, terrain, STILL_AIR, 120);
        assert_near(dropped.position.z, 5, 1e-6);
    }
    terrain_destroy(terrain);
}

TEST(a_perfect_ball_keeps_its_height_from_any_drop)
{
    Terrain *terrain = ground_open(16);
    for (int i = 0; i <= 20; i++) {
        double height = 0.1 * pow(600, i / 20.0);
        Flight dropped = ball(vec3(8, 8, height), vec3(0, 0, 0), 1);
        fly(&dropped, terrain, STILL_AIR, 6000);
        double apex = dropped.position.z + dropped.velocity.z * dropped.velocity.z / 20;
        assert_near(apex / height, 1, 1e-6);
    }
    terrain_destroy(terrain);
}

TEST(a_dull_ball_rises_a_quarter_and_then_lies_still_in_the_wind)
{
    Terrain *terrain = ground_open(64);
    Flight dropped = ball(vec3(8, 8, 5), vec3(0, 0, 0), 0.5F);
    fly(&dropped, terrain, STILL_AIR, 60);
    assert_near(fly(&dropped, terrain, STILL_AIR, 60), 1.25, 1e-6);
    FlightForces windy = {.gravity = 10, .wind = {3, 0}};
    fly(&dropped, terrain, windy, 120);
    assert_true(dropped.resting);
    double x = dropped.position.x;
    assert_near(fly(&dropped, terrain, windy, 600), 0, 0);
    assert_near(dropped.position.x, x, 0);
    terrain_destroy(terrain);
}

TEST(a_ball_bounces_off_what_is_higher_and_passes_over_the_rest)
{
    Terrain *terrain = GROUND("...=...#....");
    const struct {
        double z, turns_at;
    } cases[] = {{0.9, 3}, {1.1, 7}, {2.9, 7}, {3.1, 12}, {900, 12}};
    for (int i = 0; i < 5; i++) {
        Flight level = ball(vec3(1, 0.5, cases[i].z), vec3(10, 0, 0), 0.5F);
        FlightContact contact = {0};
        while (!contact.hit) {
            contact = flight_step(&level, terrain, (FlightForces){0}, DT_S);
        }
        assert_near(contact.position.x, cases[i].turns_at - 0.15, 0.001);
        assert_near(level.velocity.x, -5, 1e-6);
    }
    terrain_destroy(terrain);
}

TEST(a_ball_rests_on_top_until_its_support_goes)
{
    Terrain *terrain = GROUND(".#.=....");
    terrain_add_crate(terrain, turned_box_make(vec2(5.5F, 0.5F), vec2(1, 1), 30), 1);
    terrain_add_barrel(terrain, (Circle){{7.5F, 0.5F}, 0.45F}, 2);
    const double tops[] = {3, 1, 2, 1};
    Flight dropped;
    for (int i = 0; i < 4; i++) {
        dropped = ball(vec3(1.5 + 2 * i, 0.5, 6), vec3(0, 0, 0), 0.4F);
        fly(&dropped, terrain, STILL_AIR, 300);
        assert_true(dropped.resting);
        assert_near(dropped.position.z, tops[i], 0);
    }
    terrain_remove_obstacle(terrain, 2);
    fly(&dropped, terrain, STILL_AIR, 300);
    assert_near(dropped.position.z, 0, 0);
    terrain_destroy(terrain);
}

TEST(wind_that_pins_a_ball_to_a_corner_does_not_hold_it_up)
{
    Terrain *terrain = ground_open(4);
    Flight pinned = ball(vec3(3.85, 3.85, 20), vec3(0, 0, 0), 0.3F);
    fly(&pinned, terrain, (FlightForces){.gravity = 10, .wind = {20, 15}}, 60);
    assert_near(pinned.position.z, 15, 1e-6);
    terrain_destroy(terrain);
}

TEST(a_ball_at_300_m_s_never_crosses_a_thin_wall)
{
    Terrain *terrain = ground_with_wall(32, 16);
    for (int degrees = 0; degrees < 360; degrees++) {
        Flight fast = ball(vec3(14.3, 16, 1), vec3_from_angles(300, degrees, 0), 1);
        for (int tick = 0; tick < 30; tick++) {
            fly(&fast, terrain, STILL_AIR, 1);
            assert_true(fast.position.x < 16);
        }
    }
    terrain_destroy(terrain);
}

TEST(random_throws_never_sink_in_or_jump_and_all_come_to_rest)
{
    Rng rng = rng_make(10);
    Terrain *terrain = ground_random(&rng, 24, 30);
    for (int i = 0; i < 200; i++) {
        Vec3 start = vec3_lift(ground_free_place(terrain, &rng, 0.2F), 1);
        Flight thrown = ball(start, vec3_from_angles(15, i * 37, i % 90), 0.1F * (float)(i % 7));
        FlightForces forces = {.gravity = 10, .wind = random_point(&rng, -2, 2)};
        for (int tick = 0; tick < 1200 && !thrown.resting; tick++) {
            Flight before = thrown;
            fly(&thrown, terrain, forces, 1);
            double moved = vec3_length(vec3_sub(thrown.position, before.position));
            assert_true(moved < vec3_length(before.velocity) * DT_S + 0.005);
        }
        assert_true(thrown.resting);
    }
    terrain_destroy(terrain);
}

TEST(a_moon_holds_its_orbit_a_hundred_times_round)
{
    Terrain *terrain = ground_open(64);
    Attractor planet = {{32, 32}, 250};
    FlightForces space = {.attractors = &planet, .attractor_count = 1};
    Flight moon = ball(vec3(42, 32, 0), vec3(0, 5, 0), 0.5F);
    for (int tick = 1; tick <= 75398; tick++) {
        flight_step(&moon, terrain, space, DT_S);
        assert_near(vec2_distance(vec3_flat(moon.position), planet.centre), 10, 0.01);
        if (tick == 377) {
            assert_vec2(vec3_flat(moon.position), 22, 32, 0.01);
        }
    }
    terrain_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_at_45_degrees_flies_the_textbook_arc),
        cmocka_unit_test(a_crosswind_matches_the_closed_form_on_every_tick),
        cmocka_unit_test(a_shot_straight_up_comes_back),
        cmocka_unit_test(a_perfect_ball_is_back_at_5_m_every_2_s),
        cmocka_unit_test(a_perfect_ball_keeps_its_height_from_any_drop),
        cmocka_unit_test(a_dull_ball_rises_a_quarter_and_then_lies_still_in_the_wind),
        cmocka_unit_test(a_ball_bounces_off_what_is_higher_and_passes_over_the_rest),
        cmocka_unit_test(a_ball_rests_on_top_until_its_support_goes),
        cmocka_unit_test(wind_that_pins_a_ball_to_a_corner_does_not_hold_it_up),
        cmocka_unit_test(a_ball_at_300_m_s_never_crosses_a_thin_wall),
        cmocka_unit_test(random_throws_never_sink_in_or_jump_and_all_come_to_rest),
        cmocka_unit_test(a_moon_holds_its_orbit_a_hundred_times_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
