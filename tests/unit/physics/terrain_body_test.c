#include "shared/physics/terrain.h"

#include "tests/support/check_vec2.h"
#include "tests/support/ground.h"
#include "tests/support/slow_geometry.h"

static const float RADIUS = 0.4F;

static Vec2 walk(const Terrain *terrain, Vec2 position, Vec2 step, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        position = terrain_slide(terrain, (Circle){position, RADIUS}, step);
        assert_true(slow_terrain_distance(terrain, position, RAY_WALK) > RADIUS - 0.001);
    }
    return position;
}

TEST(a_body_slides_along_a_wall_without_catching_on_its_seams)
{
    Terrain *terrain = ground_with_wall(32, 10);
    assert_vec2(walk(terrain, vec2(9, 2), vec2(0.07F, 0.07F), 300), 9.6, 23, 0.005);
    terrain_destroy(terrain);
}

TEST(a_body_slips_round_a_corner_into_a_doorway)
{
    Terrain *terrain = GROUND("..#...", "......", "..#...");
    assert_true(walk(terrain, vec2(0.5F, 1.1F), vec2(0.1F, 0), 60).x > 5);
    terrain_destroy(terrain);
}

TEST(a_body_wedged_between_a_crate_and_a_wall_stops_and_can_leave)
{
    Terrain *terrain = ground_with_wall(16, 10);
    terrain_add_crate(terrain, turned_box_make(vec2(8.7F, 8), vec2(1, 8), -10), 1);
    Vec2 wedged = walk(terrain, vec2(9.5F, 2), vec2(0.01F, 0.1F), 200);
    assert_in_range(wedged.y, 5, 8);
    assert_near(walk(terrain, wedged, vec2(0, -0.1F), 20).y, wedged.y - 2, 0.01);
    terrain_destroy(terrain);
}

TEST(a_thrown_body_never_crosses_a_thin_wall)
{
    Terrain *terrain = ground_with_wall(64, 32);
    for (int degrees = 0; degrees < 360; degrees++) {
        Vec2 step = vec2_from_angle(300.0F / 60, (float)degrees);
        assert_true(walk(terrain, vec2(31.5F, 32), step, 3).x < 31.601F);
        assert_true(walk(terrain, vec2(33.5F, 32), step, 3).x > 33.399F);
    }
    terrain_destroy(terrain);
}

TEST(a_buried_body_comes_out)
{
    Terrain *terrain = GROUND("#####.", "#####.", "#####.");
    assert_vec2(walk(terrain, vec2(1.5F, 1.5F), vec2(0, 0), 1), 5.5, 1.5, 0);
    assert_vec2(walk(terrain, vec2(90, 1.5F), vec2(0, 0), 1), 5.6, 1.5, 0.001);
    Vec2 place;
    assert_false(terrain_nearest_free(terrain, (Circle){{5.5F, 1.5F}, 0.7F}, &place));
    terrain_destroy(terrain);
}

TEST(depth_counts_only_what_is_higher)
{
    Terrain *terrain = GROUND(".=.#.");
    assert_near(terrain_depth(terrain, (Circle){{0.8F, 0.5F}, 0.3F}, 0.9F), 0.1, 1e-6);
    assert_near(terrain_depth(terrain, (Circle){{0.8F, 0.5F}, 0.3F}, 1), 0, 0);
    assert_near(terrain_depth(terrain, (Circle){{2.8F, 0.5F}, 0.3F}, 2.9F), 0.1, 1e-6);
    assert_near(terrain_depth(terrain, (Circle){{2.8F, 0.5F}, 0.3F}, 3), 0, 0);
    assert_near(terrain_depth(terrain, (Circle){{4.8F, 0.5F}, 0.3F}, 500), 0.1, 1e-6);
    terrain_destroy(terrain);
}

TEST(can_walk_agrees_with_the_clearance_of_the_line)
{
    Rng rng = rng_make(6);
    Terrain *terrain = ground_random(&rng, 24, 12);
    int clear = 0;
    for (int i = 0; i < 400; i++) {
        Circle body = {ground_free_place(terrain, &rng, RADIUS), RADIUS};
        Vec2 to = vec2_add(body.centre, random_point(&rng, -5, 5));
        double room = slow_line_clearance(terrain, body.centre, to, RAY_WALK) - RADIUS;
        if (fabs(room) > 0.01) {
            assert_int_equal(terrain_can_walk(terrain, body, to), room > 0);
            clear += room > 0;
        }
    }
    assert_in_range(clear, 60, 300);
    terrain_destroy(terrain);
}

/* The same obstacles in the opposite order, with others added and removed among them. */
static Terrain *rebuilt_backwards(const Terrain *terrain, Rng *rng)
{
    Terrain *copy = terrain_create(terrain_tiles(terrain), GROUND_OBSTACLES_MAX);
    for (int i = terrain_obstacle_count(terrain) - 1; i >= 0; i--) {
        const Obstacle *obstacle = terrain_obstacle(terrain, i);
        assert_true(terrain_add_crate(copy, random_box(rng, 0, 16), 1000));
        assert_true(obstacle->kind == OBSTACLE_CRATE
                        ? terrain_add_crate(copy, obstacle->box, obstacle->tag)
                        : terrain_add_barrel(copy, obstacle->circle, obstacle->tag));
        assert_true(terrain_remove_obstacle(copy, 1000));
    }
    return copy;
}

TEST(random_walks_stay_clear_whatever_order_obstacles_came_in)
{
    Rng rng = rng_make(7);
    for (int map = 0; map < 10; map++) {
        Terrain *terrain = ground_random(&rng, 16, 18);
        Terrain *copy = rebuilt_backwards(terrain, &rng);
        Vec2 position = ground_free_place(terrain, &rng, RADIUS);
        for (int leg = 0; leg < 60; leg++) {
            Vec2 step = random_point(&rng, -0.3F, 0.3F);
            Vec2 far = vec2_add_scaled(position, step, 40);
            assert_near(terrain_ray(copy, position, far, RAY_BOLT).fraction,
                        terrain_ray(terrain, position, far, RAY_BOLT).fraction, 0);
            Vec2 in_copy = walk(copy, position, step, 10);
            position = walk(terrain, position, step, 10);
            assert_vec2(in_copy, position.x, position.y, 0);
        }
        terrain_destroy(copy);
        terrain_destroy(terrain);
    }
}

TEST(what_does_not_fit_is_refused)
{
    Terrain *terrain = ground_open(64);
    assert_false(terrain_add_crate(terrain, turned_box_make(vec2(30, 30), vec2(17, 1), 0), 1));
    assert_false(terrain_add_bush(terrain, vec2(30, 30), 17, 1));
    for (int i = 0; i <= GROUND_OBSTACLES_MAX; i++) {
        TurnedBox largest = turned_box_make(vec2((float)i, 30), vec2(16, 16), 45);
        assert_int_equal(terrain_add_crate(terrain, largest, i), i < GROUND_OBSTACLES_MAX);
    }
    for (int i = 0; i < GROUND_OBSTACLES_MAX; i++) {
        assert_true(terrain_remove_obstacle(terrain, i));
    }
    assert_false(terrain_ray(terrain, vec2(1, 30), vec2(63, 30), RAY_WALK).hit);
    terrain_destroy(terrain);
}

TEST(bushes_hold_points_but_stop_nothing)
{
    Terrain *terrain = ground_open(32);
    assert_true(terrain_add_bush(terrain, vec2(8, 8), 4, 1));
    assert_true(terrain_point_in_bush(terrain, vec2(9, 8)));
    assert_false(terrain_point_in_bush(terrain, vec2(9.9F, 9.9F)));
    assert_true(terrain_can_walk(terrain, (Circle){{2, 8}, RADIUS}, vec2(14, 8)));
    terrain_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_slides_along_a_wall_without_catching_on_its_seams),
        cmocka_unit_test(a_body_slips_round_a_corner_into_a_doorway),
        cmocka_unit_test(a_body_wedged_between_a_crate_and_a_wall_stops_and_can_leave),
        cmocka_unit_test(a_thrown_body_never_crosses_a_thin_wall),
        cmocka_unit_test(a_buried_body_comes_out),
        cmocka_unit_test(depth_counts_only_what_is_higher),
        cmocka_unit_test(can_walk_agrees_with_the_clearance_of_the_line),
        cmocka_unit_test(random_walks_stay_clear_whatever_order_obstacles_came_in),
        cmocka_unit_test(what_does_not_fit_is_refused),
        cmocka_unit_test(bushes_hold_points_but_stop_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
