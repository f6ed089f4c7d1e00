#include "shared/math/vec3.h"
#include "tests/support/check_vec2.h"

static void assert_vec3(Vec3 actual, double x, double y, double z)
{
    assert_near(actual.x, x, 1e-9);
    assert_near(actual.y, y, 1e-9);
    assert_near(actual.z, z, 1e-9);
}

TEST(arithmetic_in_two_dimensions)
{
    assert_vec2(vec2_add(vec2(1, 2), vec2(3, -5)), 4, -3, 0);
    assert_vec2(vec2_sub(vec2(1, 2), vec2(3, -5)), -2, 7, 0);
    assert_vec2(vec2_scale(vec2(1, 2), -3), -3, -6, 0);
    assert_vec2(vec2_lerp(vec2(1, 2), vec2(5, 10), 0.25F), 2, 4, 0);
    assert_vec2(vec2_normalize(vec2(3, -4)), 0.6, -0.8, 1e-7);
    assert_vec2(vec2_limit(vec2(6, 8), 5), 3, 4, 1e-6);
    assert_vec2(vec2_limit(vec2(6, 8), 11), 6, 8, 0);
    assert_near(vec2_length(vec2(3, -4)), 5, 0);
    assert_near(vec2_dot(vec2(1, 2), vec2(3, -5)), -7, 0);
    assert_near(vec2_cross(vec2(1, 2), vec2(3, -5)), -11, 0);
}

TEST(arithmetic_in_three_dimensions)
{
    assert_vec3(vec3_add(vec3(1, 2, 3), vec3(4, -5, 6)), 5, -3, 9);
    assert_vec3(vec3_sub(vec3(1, 2, 3), vec3(4, -5, 6)), -3, 7, -3);
    assert_vec3(vec3_scale(vec3(1, 2, 3), 2), 2, 4, 6);
    assert_vec3(vec3_cross(vec3(1, 2, 3), vec3(4, 5, 6)), -3, 6, -3);
    assert_vec3(vec3_normalize(vec3(2, 3, 6)), 2.0 / 7, 3.0 / 7, 6.0 / 7);
    assert_vec3(vec3_from_angles(2, 90, 30), 0, sqrt(3), 1);
    assert_near(vec3_length(vec3(2, 3, 6)), 7, 0);
    assert_near(vec3_dot(vec3(1, 2, 3), vec3(4, -5, 6)), 12, 0);
}

TEST(normalising_zero_gives_zero)
{
    assert_vec2(vec2_normalize(vec2(0, 0)), 0, 0, 0);
    assert_vec3(vec3_normalize(vec3(0, 0, 0)), 0, 0, 0);
}

TEST(angles_turn_from_x_toward_y)
{
    assert_vec2(vec2_from_angle(2, 30), sqrt(3), 1, 1e-6);
    assert_vec2(vec2_rotate(vec2(3, 1), 90), -1, 3, 0);
    assert_near(vec2_angle(vec2(-1, -1)), -135, 0);
}

TEST(the_signed_angle_is_right_at_0_and_180)
{
    assert_near(vec2_signed_angle(vec2(2, 1), vec2(4, 2)), 0, 0);
    assert_near(vec2_signed_angle(vec2(2, 1), vec2(-4, -2)), 180, 0);
    assert_near(vec2_signed_angle(vec2(-1, 0), vec2(1, 0)), 180, 0);
    assert_near(vec2_signed_angle(vec2(1, 0), vec2(-1, -0.001F)), -179.9427, 0.001);
    assert_near(vec2_signed_angle(vec2(0, 1), vec2(1, 0)), -90, 0);
}

TEST(mounts_turn_with_the_body)
{
    assert_vec2(vec2_mount(vec2(10, 10), 90, vec2(0.5F, 0.3F)), 9.7, 10.5, 1e-5);
    assert_vec2(vec2_mount(vec2(10, 10), 90, vec2(0.5F, -0.3F)), 10.3, 10.5, 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_in_two_dimensions),
        cmocka_unit_test(arithmetic_in_three_dimensions),
        cmocka_unit_test(normalising_zero_gives_zero),
        cmocka_unit_test(angles_turn_from_x_toward_y),
        cmocka_unit_test(the_signed_angle_is_right_at_0_and_180),
        cmocka_unit_test(mounts_turn_with_the_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
