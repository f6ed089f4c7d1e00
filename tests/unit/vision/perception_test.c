#include "shared/vision/perception.h"

#include "shared/vision/sight.h"
#include "tests/support/check.h"
#include "tests/support/ground.h"

enum {
    WATCHERS = 200,
    TARGETS = 150
};

TEST(a_bush_hides_from_beyond_its_reveal_distance_only)
{
    Terrain *terrain = ground_open(32);
    terrain_add_bush(terrain, vec2(10, 10), 2, 1);
    assert_false(sight_sees(terrain, cone_make(vec2(7.9f, 10), 0, 90, 10), vec2(10, 10), 2));
    assert_true(sight_sees(terrain, cone_make(vec2(8.1f, 10), 0, 90, 10), vec2(10, 10), 2));
    assert_true(sight_sees(terrain, cone_make(vec2(5, 10), 0, 90, 10), vec2(13, 10), 2));
    terrain_destroy(terrain);
}

TEST(a_wall_hides_and_a_low_wall_does_not)
{
    Terrain *terrain = GROUND(".=.#.");
    Cone cone = cone_make(vec2(0.5f, 0.5f), 0, 90, 10);
    assert_true(sight_sees(terrain, cone, vec2(2.5f, 0.5f), 2));
    assert_false(sight_sees(terrain, cone, vec2(4.5f, 0.5f), 2));
    terrain_destroy(terrain);
}

TEST(the_batch_agrees_with_asking_of_every_pair)
{
    Rng rng = rng_make(12);
    Terrain *terrain = ground_random(&rng, 64, 40);
    Cone watchers[WATCHERS];
    Vec2 targets[TARGETS];
    for (int i = 0; i < WATCHERS; i++) {
        Vec2 eye = random_point(&rng, 0, 64);
        watchers[i] = cone_make(eye, (float)i * 31, (float)(i % 8 + 1) * 45, (float)(4 + i % 20));
        targets[i % TARGETS] = random_point(&rng, 0, 64);
        terrain_add_bush(terrain, random_point(&rng, 0, 64), 2, i);
    }
    Perception *perception = perception_create(TARGETS, WATCHERS * TARGETS);
    SightPairs seen = perception_run(perception, terrain,
                                     (PerceptionQuery){watchers, WATCHERS, targets, TARGETS, 2});
    int count = 0;
    for (int watcher = 0; watcher < WATCHERS; watcher++) {
        for (int target = 0; target < TARGETS; target++) {
            if (sight_sees(terrain, watchers[watcher], targets[target], 2)) {
                assert_int_equal(seen.pairs[count].watcher, watcher);
                assert_int_equal(seen.pairs[count++].target, target);
            }
        }
    }
    assert_true(count > 200);
    assert_int_equal(seen.count, count);
    assert_int_equal(seen.overflow, 0);
    perception_destroy(perception);
    terrain_destroy(terrain);
}

TEST(pairs_with_no_room_are_counted)
{
    Terrain *terrain = ground_open(16);
    Cone cone = cone_make(vec2(1, 8), 0, 90, 10);
    const Vec2 targets[] = {{3, 8}, {4, 8}, {5, 8}};
    Perception *perception = perception_create(3, 4);
    SightPairs seen = perception_run(perception, terrain,
                                     (PerceptionQuery){(Cone[]){cone, cone}, 2, targets, 3, 2});
    assert_int_equal(seen.count, 4);
    assert_int_equal(seen.overflow, 2);
    perception_destroy(perception);
    terrain_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bush_hides_from_beyond_its_reveal_distance_only),
        cmocka_unit_test(a_wall_hides_and_a_low_wall_does_not),
        cmocka_unit_test(the_batch_agrees_with_asking_of_every_pair),
        cmocka_unit_test(pairs_with_no_room_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
