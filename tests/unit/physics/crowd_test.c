#include "shared/physics/crowd.h"

#include "tests/support/check_vec2.h"

static void assert_pushes(CrowdBody left, CrowdBody right, double left_push, double right_push)
{
    Crowd *crowd = crowd_create(2);
    Vec2 pushes[2];
    crowd_separate(crowd, (CrowdBody[]){left, right}, 2, pushes);
    assert_vec2(pushes[0], left_push, 0, 1e-6);
    assert_vec2(pushes[1], right_push, 0, 1e-6);
    crowd_destroy(crowd);
}

TEST(an_overlap_is_shared_by_weight)
{
    CrowdBody small = {{0, 0}, 0.4f, 1, 0};
    assert_pushes(small, (CrowdBody){{0.9f, 0}, 0.7f, 1, 0}, -0.1, 0.1);
    assert_pushes(small, (CrowdBody){{0.9f, 0}, 0.7f, 3, 0}, -0.05, 0.15);
    assert_pushes(small, (CrowdBody){{0.9f, 0}, 0.7f, 0, 0}, -0.2, 0);
    assert_pushes(small, (CrowdBody){{1.2f, 0}, 0.7f, 1, 0}, 0, 0);
}

TEST(a_group_does_not_push_itself)
{
    assert_pushes((CrowdBody){{0, 0}, 0.4f, 1, 2}, (CrowdBody){{0.6f, 0}, 0.4f, 1, 2}, 0, 0);
    assert_pushes((CrowdBody){{0, 0}, 0.4f, 1, 2}, (CrowdBody){{0.6f, 0}, 0.4f, 1, 1}, -0.1, 0.1);
}

TEST(a_heap_on_one_spot_spreads_out)
{
    enum {
        COUNT = 100
    };
    Crowd *crowd = crowd_create(COUNT);
    CrowdBody bodies[COUNT];
    Vec2 pushes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        bodies[i] = (CrowdBody){{20, 20}, 0.4f, 1, 0};
    }
    for (int tick = 0; tick < 240; tick++) {
        crowd_separate(crowd, bodies, COUNT, pushes);
        for (int i = 0; i < COUNT; i++) {
            bodies[i].centre = vec2_add(bodies[i].centre, pushes[i]);
        }
    }
    for (int i = 0; i < COUNT; i++) {
        for (int j = 0; j < i; j++) {
            assert_true(vec2_distance(bodies[i].centre, bodies[j].centre) > 0.79f);
        }
    }
    crowd_destroy(crowd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overlap_is_shared_by_weight),
        cmocka_unit_test(a_group_does_not_push_itself),
        cmocka_unit_test(a_heap_on_one_spot_spreads_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
