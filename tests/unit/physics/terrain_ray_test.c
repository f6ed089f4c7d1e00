#include "shared/physics/terrain.h"

#include "tests/support/check_vec2.h"
#include "tests/support/ground.h"
#include "tests/support/slow_geometry.h"

TEST(each_kind_of_ray_is_stopped_by_its_own_things)
{
    Terrain *terrain = GROUND("..=.....#.");
    terrain_add_barrel(terrain, (Circle){{4.5F, 0.5F}, 0.5F}, 7);
    terrain_add_crate(terrain, turned_box_make(vec2(6.5F, 0.5F), vec2(1, 1), 0), 8);
    Vec2 from = vec2(0, 0.5F);
    Vec2 to = vec2(10, 0.5F);
    assert_near(terrain_ray(terrain, from, to, RAY_WALK).fraction, 0.2, 1e-6);
    assert_near(terrain_ray(terrain, from, to, RAY_BOLT).fraction, 0.4, 1e-6);
    assert_int_equal(terrain_ray(terrain, from, to, RAY_BOLT).tag, 7);
    assert_near(terrain_ray(terrain, from, to, RAY_SIGHT).fraction, 0.6, 1e-6);

    assert_true(terrain_remove_obstacle(terrain, 8));
    assert_false(terrain_remove_obstacle(terrain, 8));
    TerrainHit wall = terrain_ray(terrain, from, to, RAY_SIGHT);
    assert_near(wall.fraction, 0.8, 1e-6);
    assert_vec2(wall.normal, -1, 0, 0);
    assert_false(wall.is_obstacle);
    terrain_destroy(terrain);
}

TEST(the_edge_of_the_map_stops_any_ray)
{
    Terrain *terrain = ground_open(8);
    assert_near(terrain_ray(terrain, vec2(4, 4), vec2(4, -4), RAY_SIGHT).fraction, 0.5, 0);
    assert_true(terrain_ray(terrain, vec2(4, 4), vec2(1e30F, -1e30F), RAY_SIGHT).hit);
    assert_true(terrain_ray(terrain, vec2(-1e30F, 4), vec2(4, 4), RAY_SIGHT).hit);
    assert_false(terrain_ray(terrain, vec2(4, 4), vec2(4, 4), RAY_SIGHT).hit);
    terrain_destroy(terrain);
}

static void assert_corner_is_tight(Terrain *terrain, float first_deg)
{
    Vec2 corner = vec2(1, 1);
    for (int degrees = -44; degrees <= 44; degrees++) {
        Vec2 offset = vec2_from_angle(0.7F, first_deg + (float)degrees);
        for (RayKind kind = RAY_SIGHT; kind <= RAY_WALK; kind++) {
            Vec2 a = vec2_add(corner, offset);
            Vec2 b = vec2_sub(corner, offset);
            assert_true(terrain_ray(terrain, a, b, kind).hit);
            assert_true(terrain_ray(terrain, b, a, kind).hit);
        }
    }
    terrain_destroy(terrain);
}

TEST(nothing_passes_between_walls_that_touch_at_a_corner)
{
    assert_corner_is_tight(GROUND(".#", "#."), 45);
    assert_corner_is_tight(GROUND("#.", ".#"), -45);
}

TEST(a_bolt_at_300_m_s_never_crosses_a_thin_wall)
{
    Terrain *terrain = ground_with_wall(64, 32);
    for (int degrees = 0; degrees < 360; degrees++) {
        Vec2 step = vec2_from_angle(300.0F / 60, (float)degrees);
        Vec2 bolt = vec2(step.x > 0 ? 30.3F : 34.7F, 32);
        TerrainHit hit = {0};
        while (!hit.hit) {
            hit = terrain_ray(terrain, bolt, vec2_add(bolt, step), RAY_BOLT);
            bolt = vec2_add_scaled(bolt, step, hit.fraction);
        }
        assert_true(step.x > 0 ? bolt.x < 32.001F : bolt.x > 32.999F);
    }
    terrain_destroy(terrain);
}

TEST(a_ray_is_clear_up_to_its_hit_and_touches_there)
{
    Rng rng = rng_make(5);
    int hits = 0;
    for (int map = 0; map < 10; map++) {
        Terrain *terrain = ground_random(&rng, 24, 12);
        for (int i = 0; i < 100; i++) {
            Vec2 from = ground_free_place(terrain, &rng, 0.01F);
            Vec2 to = vec2_add(from, random_point(&rng, -9, 9));
            RayKind kind = (RayKind)(i % 3);
            TerrainHit hit = terrain_ray(terrain, from, to, kind);
            Vec2 end = vec2_lerp(from, to, hit.fraction);
            assert_true(slow_line_clearance(terrain, from, end, kind) > -1e-4);
            if (hit.hit) {
                hits++;
                assert_near(slow_terrain_distance(terrain, end, kind), 0, 1e-4);
                assert_true(vec2_dot(hit.normal, vec2_sub(to, from)) < 0);
            }
        }
        terrain_destroy(terrain);
    }
    assert_in_range(hits, 300, 800);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_ray_is_stopped_by_its_own_things),
        cmocka_unit_test(the_edge_of_the_map_stops_any_ray),
        cmocka_unit_test(nothing_passes_between_walls_that_touch_at_a_corner),
        cmocka_unit_test(a_bolt_at_300_m_s_never_crosses_a_thin_wall),
        cmocka_unit_test(a_ray_is_clear_up_to_its_hit_and_touches_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
