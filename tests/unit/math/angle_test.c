#include "shared/math/angle.h"

#include "shared/math/rng.h"
#include "tests/support/check.h"

TEST(trigonometry_agrees_with_the_c_library)
{
    Rng rng = rng_make(1);
    for (int i = 0; i < 50000; i++) {
        float degrees = rng_range(&rng, -1000, 1000);
        assert_near(angle_sin_precise(degrees), sin(degrees * M_PI / 180), 1e-12);
        assert_near(angle_cos_precise(degrees), cos(degrees * M_PI / 180), 1e-12);
        double x = rng_range(&rng, -10, 10);
        double y = rng_range(&rng, -10, 10);
        assert_near(remainder(angle_atan2((float)y, (float)x) - atan2(y, x) * 180 / M_PI, 360), 0,
                    1e-5);
    }
}

TEST(right_angles_are_exact_and_diagonals_are_even)
{
    const float sines[] = {0, 1, 0, -1};
    for (int quarter = -8; quarter <= 8; quarter++) {
        float degrees = 90 * (float)quarter;
        assert_near(angle_sin(degrees), sines[quarter & 3], 0);
        assert_near(angle_cos(degrees), sines[(quarter + 1) & 3], 0);
        assert_near(fabsf(angle_sin(degrees + 45)), fabsf(angle_cos(degrees + 45)), 0);
    }
    assert_near(angle_atan2(0, 0), 0, 0);
    assert_near(angle_atan2(-0.0F, -1), 180, 0);
}

TEST(wrapping_keeps_180_and_not_minus_180)
{
    assert_near(angle_wrap(180), 180, 0);
    assert_near(angle_wrap(-180), 180, 0);
    assert_near(angle_wrap(190), -170, 0);
    assert_near(angle_wrap(-3610), -10, 0);
    assert_near(angle_difference(170, -170), 20, 0);
}

static float after_turning(float from_deg, float to_deg, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        from_deg = angle_turn_toward(from_deg, to_deg, 1);
    }
    return from_deg;
}

TEST(a_limited_turn_goes_the_short_way_and_stops)
{
    assert_near(after_turning(0, 90, 30), 30, 0);
    assert_near(after_turning(0, 90, 90), 90, 0);
    assert_near(after_turning(0, 90, 200), 90, 0);
    assert_near(after_turning(0, -90, 30), -30, 0);
    assert_near(after_turning(170, -170, 19), -171, 0);
    assert_near(after_turning(170, -170, 20), -170, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_the_c_library),
        cmocka_unit_test(right_angles_are_exact_and_diagonals_are_even),
        cmocka_unit_test(wrapping_keeps_180_and_not_minus_180),
        cmocka_unit_test(a_limited_turn_goes_the_short_way_and_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
