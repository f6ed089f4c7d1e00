#include "shared/physics/ballistics.h"

#include "tests/support/check_vec2.h"
#include "tests/support/ground.h"

TEST(landing_times_match_the_textbook)
{
    assert_near(ballistics_landing_time(5, 0, 10), 1, 1e-12);
    assert_near(ballistics_landing_time(0, 50 * sqrt(0.5), 10), 7.071, 0.001);
    assert_near(ballistics_landing_time(-15, 20, 10), 3, 1e-12);
    assert_near(ballistics_landing_time(6, -2, 0), 3, 1e-12);
    assert_true(ballistics_landing_time(-21, 20, 10) < 0);
    assert_true(ballistics_landing_time(6, 0, 0) < 0);
}

TEST(the_speed_for_a_distance_matches_the_textbook)
{
    assert_near(ballistics_speed_for_distance(250, 45, 0, 10), 50, 1e-9);
    assert_near(ballistics_speed_for_distance(12, 0, 5, 10), 12, 1e-9);
    assert_true(ballistics_speed_for_distance(12, 90, 0, 10) < 0);
}

TEST(a_solved_lob_lands_on_its_target_in_any_wind)
{
    Rng rng = rng_make(9);
    for (int i = 0; i < 2000; i++) {
        Lob lob = {.from = vec3(5, 5, i % 3), .elevation_deg = (float)(1 + i % 70), .gravity = 10};
        lob.target = random_point(&rng, -20, 30);
        lob.wind = random_point(&rng, -2, 2);
        LobSolution solution;
        assert_true(ballistics_solve_lob(lob, &solution));
        Vec3 velocity = vec3_from_angles(solution.speed, solution.facing_deg, lob.elevation_deg);
        Vec3 end = ballistics_position(lob.from, velocity, ballistics_acceleration(10, lob.wind),
                                       solution.time_s);
        assert_vec2(vec3_flat(end), lob.target.x, lob.target.y, 0.001);
        assert_near(end.z, 0, 0.001);
    }
}

TEST(a_lob_that_cannot_land_there_is_refused)
{
    LobSolution solution;
    assert_false(ballistics_solve_lob((Lob){{0, 0, 1}, {9, 0}, 90, 10, {0, 0}}, &solution));
    assert_false(ballistics_solve_lob((Lob){{0, 0, 1}, {9, 0}, 45, 0, {0, 0}}, &solution));
    assert_false(ballistics_solve_lob((Lob){{0, 0, 0}, {9, 0}, 80, 10, {-5, 0}}, &solution));
}

TEST(a_lead_meets_the_target)
{
    assert_vec2(ballistics_lead(vec2(0, 0), 5, vec2(8, 0), vec2(0, 3)), 8, 6, 1e-5);
    assert_vec2(ballistics_lead(vec2(0, 0), 5, vec2(8, 0), vec2(-5, 0)), 4, 0, 1e-5);
    assert_vec2(ballistics_lead(vec2(0, 0), 5, vec2(8, 0), vec2(6, 0)), 8, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(landing_times_match_the_textbook),
        cmocka_unit_test(the_speed_for_a_distance_matches_the_textbook),
        cmocka_unit_test(a_solved_lob_lands_on_its_target_in_any_wind),
        cmocka_unit_test(a_lob_that_cannot_land_there_is_refused),
        cmocka_unit_test(a_lead_meets_the_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
