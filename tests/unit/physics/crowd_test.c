#include "shared/physics/crowd.h"

#include "tests/support/check_vec2.h"
#include "tests/support/ground.h"

static void assert_pushes(CrowdBody left, CrowdBody right, double left_push, double right_push)
{
    Crowd *crowd = crowd_create(2);
    Terrain *terrain = ground_open(8);
    left.centre = vec2_add(left.centre, vec2(2, 2));
    right.centre = vec2_add(right.centre, vec2(2, 2));
    CrowdBody bodies[] = {left, right};
    crowd_separate(crowd, terrain, bodies, 2);
    assert_vec2(vec2_sub(bodies[0].centre, left.centre), left_push, 0, 1e-6);
    assert_vec2(vec2_sub(bodies[1].centre, right.centre), right_push, 0, 1e-6);
    terrain_destroy(terrain);
    crowd_destroy(crowd);
}

TEST(an_overlap_is_shared_by_weight)
{
    CrowdBody small = {{0, 0}, 0.4F, 1, 0, 0};
    assert_pushes(small, (CrowdBody){{0.9F, 0}, 0.7F, 1, 0, 0}, -0.1, 0.1);
    assert_pushes(small, (CrowdBody){{0.9F, 0}, 0.7F, 3, 0, 0}, -0.05, 0.15);
    assert_pushes(small, (CrowdBody){{0.9F, 0}, 0.7F, 0, 0, 0}, -0.2, 0);
    assert_pushes(small, (CrowdBody){{1.2F, 0}, 0.7F, 1, 0, 0}, 0, 0);
}

TEST(only_two_soft_bodies_part_slowly)
{
    CrowdBody soft = {{0, 0}, 0.4F, 1, 0, 0.02F};
    assert_pushes(soft, (CrowdBody){{0.6F, 0}, 0.4F, 1, 0, 0.02F}, -0.02, 0.02);
    assert_pushes(soft, (CrowdBody){{0.6F, 0}, 0.4F, 1, 0, 0}, -0.1, 0.1);
}

TEST(a_group_does_not_push_itself)
{
    assert_pushes((CrowdBody){{0, 0}, 0.4F, 1, 2, 0}, (CrowdBody){{0.6F, 0}, 0.4F, 1, 2, 0}, 0, 0);
    assert_pushes((CrowdBody){{0, 0}, 0.4F, 1, 2, 0}, (CrowdBody){{0.6F, 0}, 0.4F, 1, 1, 0}, -0.1,
                  0.1);
}

TEST(a_heap_on_one_spot_spreads_out)
{
    enum { COUNT = 100 };
    Crowd *crowd = crowd_create(COUNT);
    CrowdBody bodies[COUNT];
    Terrain *terrain = ground_open(40);
    for (int i = 0; i < COUNT; i++) {
        bodies[i] = (CrowdBody){{20, 20}, 0.4F, 1, 0, 0};
    }
    for (int tick = 0; tick < 240; tick++) {
        crowd_separate(crowd, terrain, bodies, COUNT);
    }
    for (int i = 0; i < COUNT; i++) {
        for (int j = 0; j < i; j++) {
            assert_true(vec2_distance(bodies[i].centre, bodies[j].centre) > 0.79F);
        }
    }
    terrain_destroy(terrain);
    crowd_destroy(crowd);
}

TEST(a_body_is_not_pushed_into_a_wall)
{
    Terrain *terrain = ground_with_wall(8, 4);
    Crowd *crowd = crowd_create(2);
    CrowdBody bodies[] = {{{3.6F, 4}, 0.4F, 1, 0, 0}, {{3, 4}, 0.4F, 1, 0, 0}};
    crowd_separate(crowd, terrain, bodies, 2);
    assert_vec2(bodies[0].centre, 3.6, 4, 0.001);
    /* Each round halves what is left of the overlap. */
    assert_vec2(bodies[1].centre, 2.8, 4, 0.2 / 16 + 0.001);
    crowd_destroy(crowd);
    terrain_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overlap_is_shared_by_weight),
        cmocka_unit_test(only_two_soft_bodies_part_slowly),
        cmocka_unit_test(a_group_does_not_push_itself),
        cmocka_unit_test(a_heap_on_one_spot_spreads_out),
        cmocka_unit_test(a_body_is_not_pushed_into_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
