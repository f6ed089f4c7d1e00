#include "shared/vision/cone.h"

#include "shared/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/ground.h"

TEST(both_limits_are_strict_at_every_width)
{
    const struct {
        float fov_deg;
        Vec2 point;
        bool seen;
    } cases[] = {
        {90, {5, 0}, true},       {90, {9.99F, 0}, true},    {90, {5, 4.99F}, true},
        {90, {0, 0}, true},       {90, {10, 0}, false},      {90, {5, 5.01F}, false},
        {90, {-1, 0}, false},     {90, {8, 7}, false},       {90, {5, 5}, false},
        {150, {1, 3.7F}, true},   {150, {1, 3.8F}, false},   {180, {0, 3}, false},
        {270, {-3, 3.01F}, true}, {270, {-3, 2.99F}, false}, {270, {-3, 3}, false},
        {360, {-9.99F, 0}, true}, {360, {-10, 0}, false},    {0, {5, 0}, false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        for (int quarter = 0; quarter < 4; quarter++) {
            float facing_deg = 90 * (float)quarter;
            Cone cone = cone_make(vec2(0, 0), facing_deg, cases[i].fov_deg, 10);
            Vec2 mirrored = vec2(cases[i].point.x, -cases[i].point.y);
            assert_int_equal(cone_contains(cone, vec2_rotate(cases[i].point, facing_deg)),
                             cases[i].seen);
            assert_int_equal(cone_contains(cone, vec2_rotate(mirrored, facing_deg)), cases[i].seen);
        }
    }
}

TEST(it_agrees_with_measuring_the_angle)
{
    Rng rng = rng_make(11);
    for (int i = 0; i < 50000; i++) {
        float facing_deg = rng_range(&rng, -180, 180);
        float fov_deg = rng_range(&rng, 0, 360);
        Vec2 eye = random_point(&rng, 0, 16);
        Vec2 point = random_point(&rng, 0, 16);
        double dx = (double)point.x - eye.x;
        double dy = (double)point.y - eye.y;
        double off_deg = fabs(remainder(atan2(dy, dx) * 180 / M_PI - facing_deg, 360));
        if (fabs(off_deg - fov_deg / 2) > 0.001 && fabs(hypot(dx, dy) - 10) > 1e-4) {
            assert_int_equal(cone_contains(cone_make(eye, facing_deg, fov_deg, 10), point),
                             hypot(dx, dy) < 10 && off_deg < fov_deg / 2);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_limits_are_strict_at_every_width),
        cmocka_unit_test(it_agrees_with_measuring_the_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
