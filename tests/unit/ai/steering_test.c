#include "shared/ai/steering.h"

#include "tests/support/check_vec2.h"
#include "tests/support/ground.h"

static const Vec2 ORIGIN = {0, 0};

TEST(seek_flee_and_arrive_go_along_the_line)
{
    assert_vec2(steering_seek(ORIGIN, vec2(30, 40), 5), 3, 4, 1e-6);
    assert_vec2(steering_flee(ORIGIN, vec2(30, 40), 5), -3, -4, 1e-6);
    assert_vec2(steering_arrive(ORIGIN, vec2(30, 40), 5, 2), 3, 4, 1e-6);
    assert_vec2(steering_arrive(ORIGIN, vec2(1, 0), 5, 2), 2.5, 0, 1e-6);
    assert_vec2(steering_arrive(ORIGIN, ORIGIN, 5, 0), 0, 0, 0);
}

TEST(pursuit_aims_ahead_but_no_further_than_its_foresight)
{
    Mover quarry = {{4, 0}, {0, 3.75F}};
    assert_vec2(steering_pursuit_lead(ORIGIN, quarry, 5, 9), 0, 3.75 * 4 / 5, 1e-5);
    assert_vec2(steering_pursuit_lead(ORIGIN, quarry, 5, 0.4F), 0, 3.75 * 0.4, 1e-5);
    assert_vec2(steering_pursuit_lead(ORIGIN, quarry, 0, 9), 0, 0, 0);
}

TEST(a_wanderer_that_avoids_walls_never_meets_one)
{
    Terrain *terrain = ground_open(20);
    Rng rng = rng_make(16);
    Mover self = {{10, 10}, {1, 0}};
    float travelled_m = 0;
    for (int tick = 0; tick < 6000; tick++) {
        float heading_deg = vec2_angle(self.velocity);
        Vec2 desired = vec2_add(steering_wander(&heading_deg, &rng, 20, 2),
                                steering_avoid_walls(terrain, self, 3, 6));
        self.velocity = steering_accelerate(self.velocity, vec2_limit(desired, 2), 0.2F);
        self.position = vec2_add_scaled(self.position, self.velocity, 1.0F / 60);
        travelled_m += vec2_length(self.velocity) / 60;
        assert_vec2(self.position, 10, 10, 10);
    }
    assert_true(travelled_m > 100);
    terrain_destroy(terrain);
}

TEST(the_rules_of_a_flock)
{
    const Mover others[] = {{{1, 0}, {3, 0}}, {{5, 8}, {0, 4}}};
    assert_vec2(steering_separation(ORIGIN, others, 2, 2, 10), -5, 0, 1e-6);
    assert_vec2(steering_alignment(others, 2, 10), 6, 8, 1e-6);
    assert_vec2(steering_cohesion(ORIGIN, others, 2, 10), 6, 8, 1e-6);
    assert_vec2(steering_cohesion(ORIGIN, others, 0, 10), 0, 0, 0);
}

TEST(a_follower_settles_into_its_moving_slot)
{
    assert_vec2(steering_formation_slot(vec2(10, 10), 90, 0, 2), 8.5, 8, 1e-6);
    assert_vec2(steering_formation_slot(vec2(10, 10), 90, 3, 2), 13, 6, 1e-6);
    Mover slot = {{5, 5}, {2, 0}};
    Vec2 follower = ORIGIN;
    for (int tick = 0; tick < 600; tick++) {
        follower = vec2_add_scaled(follower, steering_formation(follower, slot, 4), 1.0F / 60);
        slot.position.x += 2.0F / 60;
    }
    assert_vec2(follower, 25, 5, 0.01);
}

TEST(a_slow_turner_moves_only_forward)
{
    float facing_deg = 0;
    assert_vec2(steering_limit_turn(&facing_deg, vec2(0, 4), 30), sqrt(3), 1, 1e-5);
    assert_near(facing_deg, 30, 0);
    assert_vec2(steering_limit_turn(&facing_deg, vec2(0, -4), 10), 0, 0, 0);
    assert_near(facing_deg, 20, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seek_flee_and_arrive_go_along_the_line),
        cmocka_unit_test(pursuit_aims_ahead_but_no_further_than_its_foresight),
        cmocka_unit_test(a_wanderer_that_avoids_walls_never_meets_one),
        cmocka_unit_test(the_rules_of_a_flock),
        cmocka_unit_test(a_follower_settles_into_its_moving_slot),
        cmocka_unit_test(a_slow_turner_moves_only_forward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
