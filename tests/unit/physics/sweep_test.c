#include "shared/physics/sweep.h"

#include "tests/support/check_vec2.h"
#include "tests/support/ground.h"
#include "tests/support/slow_geometry.h"

TEST(circles_meet_when_their_rims_do)
{
    Hit hit = sweep_circle((Circle){{0, 0}, 2}, vec2(20, 0), (Circle){{14, 3}, 3});
    assert_true(hit.hit);
    assert_near(hit.fraction, 0.5, 1e-6);
    assert_vec2(hit.normal, -0.8, -0.6, 1e-6);
    assert_false(sweep_circle((Circle){{0, 0}, 2}, vec2(9.9F, 0), (Circle){{14, 3}, 3}).hit);
    assert_false(sweep_circle((Circle){{0, 0}, 2}, vec2(-20, 0), (Circle){{14, 3}, 3}).hit);
}

TEST(a_mover_that_starts_inside_hits_at_once)
{
    TurnedBox box = turned_box_make(vec2(0, 0), vec2(2, 4), 0);
    Hit hit = sweep_turned_box((Circle){{0.8F, 0}, 0}, vec2(0.8F, 0), box);
    assert_true(hit.hit);
    assert_near(hit.fraction, 0, 0);
    assert_vec2(hit.normal, 1, 0, 0);
    assert_true(sweep_circle((Circle){{1, 1}, 0}, vec2(1, 1), (Circle){{1, 1}, 1}).hit);
}

TEST(a_sweep_stops_at_the_first_touch_of_a_turned_box)
{
    Rng rng = rng_make(4);
    int hits = 0;
    for (int i = 0; i < 2000; i++) {
        TurnedBox box = random_box(&rng, 3, 5);
        Circle mover = {random_point(&rng, 0, 8), (float)(i % 3) * 0.4F};
        Vec2 to = random_point(&rng, 0, 8);
        if (slow_box_distance(box, mover.centre) <= mover.radius) {
            continue;
        }
        Hit hit = sweep_turned_box(mover, to, box);
        Vec2 end = vec2_lerp(mover.centre, to, hit.fraction);
        for (int step = 0; step <= 100; step++) {
            Vec2 on_the_way = vec2_lerp(mover.centre, end, (float)step / 100);
            assert_true(slow_box_distance(box, on_the_way) > mover.radius - 1e-4);
        }
        if (hit.hit) {
            hits++;
            assert_near(slow_box_distance(box, end), mover.radius, 1e-4);
            assert_near(slow_box_distance(box, vec2_add(end, hit.normal)), mover.radius + 1, 1e-3);
        }
    }
    assert_in_range(hits, 400, 1400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(circles_meet_when_their_rims_do),
        cmocka_unit_test(a_mover_that_starts_inside_hits_at_once),
        cmocka_unit_test(a_sweep_stops_at_the_first_touch_of_a_turned_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
