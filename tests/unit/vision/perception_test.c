#include "shared/vision/perception.h"

#include "shared/physics/los_fast_path.h"
#include "shared/vision/sight.h"
#include "shared/vision/sight_path.h"
#include "tests/support/check.h"
#include "tests/support/ground.h"
#include "tests/support/sight_scene.h"

TEST(a_bush_hides_from_beyond_its_reveal_distance_only)
{
    Terrain *terrain = ground_open(32);
    terrain_add_bush(terrain, vec2(10, 10), 2, 1);
    assert_false(sight_sees(terrain, cone_make(vec2(7.9F, 10), 0, 90, 10), vec2(10, 10), 2));
    assert_true(sight_sees(terrain, cone_make(vec2(8.1F, 10), 0, 90, 10), vec2(10, 10), 2));
    assert_true(sight_sees(terrain, cone_make(vec2(5, 10), 0, 90, 10), vec2(13, 10), 2));
    terrain_destroy(terrain);
}

TEST(a_wall_hides_and_a_low_wall_does_not)
{
    Terrain *terrain = GROUND(".=.#.");
    Cone cone = cone_make(vec2(0.5F, 0.5F), 0, 90, 10);
    assert_true(sight_sees(terrain, cone, vec2(2.5F, 0.5F), 2));
    assert_false(sight_sees(terrain, cone, vec2(4.5F, 0.5F), 2));
    terrain_destroy(terrain);
}

TEST(every_path_agrees_with_asking_of_every_pair)
{
    for (int scene = 0; scene < SIGHT_SCENES; scene++) {
        for (int avx2 = 0; avx2 <= 1; avx2++) {
            const SightTally tally = sight_scene_compare(scene, avx2);
            assert_int_equal(tally.wrong, 0);
            assert_true(tally.seen > 2 * 100); /* A scene is run twice. */
        }
    }
}

TEST(the_dark_hides_all_but_the_near_and_the_lit)
{
    Terrain *terrain = GROUND("...........", "........#..", "...........");
    const Cone watcher = cone_make(vec2(0.5F, 0.5F), 0, 90, 10);
    const Cone lamp = cone_make(vec2(8.5F, 2.5F), 0, 360, 3);
    /* Near; beyond the lamp's range; lit; and in the wall's shadow. */
    const Vec2 targets[] = {{4.4F, 0.5F}, {4.6F, 0.5F}, {6.5F, 1.5F}, {8.5F, 0.5F}};
    const PerceptionQuery query = {&watcher, 1, targets, 4, 2, true, 0.4F, &lamp, 1};
    Perception *perception = perception_create(4, 4);
    const SightPairs seen = perception_run(perception, terrain, query);
    assert_int_equal(seen.count, 2);
    assert_int_equal(seen.pairs[0].target, 0);
    assert_int_equal(seen.pairs[1].target, 2);
    perception_destroy(perception);
    terrain_destroy(terrain);
}

TEST(a_line_of_sight_is_clear_exactly_when_its_ray_hits_nothing)
{
    Rng rng = rng_make(3);
    Terrain *terrain = ground_random(&rng, 1024, 0);
    for (uint32_t tag = 1; tag <= 40; tag++) {
        terrain_add_crate(terrain, random_box(&rng, 990, 1024), tag);
        terrain_remove_obstacle(terrain, tag / 2);
    }
    int clear = 0;
    int unsure = 0;
    for (int i = 0; i < 400000; i++) {
        /* Both corners of the largest map, where floats are finest and coarsest. */
        const float low = i % 2 ? -1 : 990;
        Vec2 from = awkward_point(&rng, low, low + 35, i % 3 > 0);
        Vec2 to = vec2_add(from, awkward_point(&rng, -8, 8, i % 3 > 0));
        if (i % 5 == 0) {
            to = vec2(nextafterf(to.x, (float)(i % 4) * 700), nextafterf(from.y, to.y));
        } else if (i % 7 == 0) {
            to = vec2_lerp(from, to, 4);
        }
        bool expected = !terrain_ray(terrain, from, to, RAY_SIGHT).hit;
        assert_int_equal(sight_is_clear(terrain, from, to), expected);
        assert_int_equal(sight_portable.is_clear(terrain, from, to), expected);
        clear += expected;

        const WallBits *bits = terrain_wall_bits(terrain);
        LosLines line;
        los_lines(bits, (PointWide){wide_of(from.x), wide_of(from.y)},
                  (PointWide){wide_of(to.x), wide_of(to.y)}, &line);
        assert_int_not_equal(los_glance(bits, &line)[0], expected ? LOS_BLOCKED : LOS_CLEAR);
        LosVerdict portable = los_verdict(bits, &line, i % WIDE);
        assert_int_not_equal(portable, expected ? LOS_BLOCKED : LOS_CLEAR);
        unsure += portable == LOS_UNSURE;
    }
    assert_in_range(clear, 100000, 300000);
    assert_true(unsure < 200000);
    terrain_destroy(terrain);
}

TEST(a_line_among_many_crates_is_clear_exactly_when_its_ray_hits_nothing)
{
    Rng rng = rng_make(14);
    int behind_crates = 0;
    for (int map = 0; map < 20; map++) {
        Terrain *terrain = ground_random(&rng, 32, 3 * map);
        for (int i = 0; i < 5000; i++) {
            Vec2 from = awkward_point(&rng, 0, 32, i % 2);
            Vec2 to = vec2_add(from, awkward_point(&rng, -9, 9, i % 2));
            TerrainHit hit = terrain_ray(terrain, from, to, RAY_SIGHT);
            assert_int_equal(sight_is_clear(terrain, from, to), !hit.hit);
            assert_int_equal(sight_portable.is_clear(terrain, from, to), !hit.hit);
            behind_crates += hit.is_obstacle;
        }
        terrain_destroy(terrain);
    }
    assert_true(behind_crates > 10000);
}

TEST(batches_of_whole_watchers_hold_every_pair)
{
    Terrain *terrain = ground_open(16);
    const Cone cone = cone_make(vec2(1, 8), 0, 90, 10);
    const Cone cones[] = {cone, cone, cone, cone, cone};
    const Vec2 targets[] = {{3, 8}, {4, 8}, {5, 8}};
    const PerceptionQuery query = {cones, 5, targets, 3, .bush_reveal_m = 2};
    for (int avx2 = 0; avx2 <= 1; avx2++) {
        Perception *perception = perception_create(3, 4);
        perception_use_avx2(perception, avx2);
        SightPairs seen = perception_run(perception, terrain, query);
        for (int first = 0; first < 5; first += 2) {
            assert_int_equal(seen.next_watcher, min_int(first + 2, 5));
            assert_int_equal(seen.count, 3 * (seen.next_watcher - first));
            for (int i = 0; i < seen.count; i++) {
                assert_int_equal(seen.pairs[i].watcher, first + i / 3);
                assert_int_equal(seen.pairs[i].target, i % 3);
            }
            seen = perception_resume(perception, terrain, query, seen.next_watcher);
        }
        assert_int_equal(seen.count, 0);
        perception_destroy(perception);
    }
    terrain_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bush_hides_from_beyond_its_reveal_distance_only),
        cmocka_unit_test(a_wall_hides_and_a_low_wall_does_not),
        cmocka_unit_test(every_path_agrees_with_asking_of_every_pair),
        cmocka_unit_test(the_dark_hides_all_but_the_near_and_the_lit),
        cmocka_unit_test(a_line_of_sight_is_clear_exactly_when_its_ray_hits_nothing),
        cmocka_unit_test(a_line_among_many_crates_is_clear_exactly_when_its_ray_hits_nothing),
        cmocka_unit_test(batches_of_whole_watchers_hold_every_pair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
