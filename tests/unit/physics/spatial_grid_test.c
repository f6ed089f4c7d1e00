#include "shared/physics/spatial_grid.h"

#include "tests/support/check.h"
#include "tests/support/ground.h"

enum { POINTS_MAX = 3000 };

static void assert_query_is_exact(const SpatialGrid *grid, const Vec2 *points, int count,
                                  Circle query)
{
    int found[POINTS_MAX];
    int times_found[POINTS_MAX] = {0};
    int found_count = spatial_grid_query(grid, query.centre, query.radius, found, POINTS_MAX);
    for (int i = 0; i < found_count; i++) {
        times_found[found[i]]++;
    }
    for (int i = 0; i < count; i++) {
        assert_int_equal(times_found[i], vec2_within(query.centre, points[i], query.radius));
    }
}

TEST(queries_agree_with_testing_every_point)
{
    Rng rng = rng_make(8);
    SpatialGrid *grid = spatial_grid_create(POINTS_MAX, 4);
    Vec2 points[POINTS_MAX];
    const int counts[] = {POINTS_MAX, 0, 1, 20, 300};
    for (int round = 0; round < 10; round++) {
        int count = counts[round % 5];
        float side = round < 5 ? 1024 : 40;
        for (int i = 0; i < count; i++) {
            points[i] = random_point(&rng, -10, side);
        }
        spatial_grid_build(grid, points, count);
        for (int i = 0; i < 60; i++) {
            Vec2 centre = i < count ? points[i] : random_point(&rng, -10, side);
            assert_query_is_exact(grid, points, count, (Circle){centre, (float)(i * i) / 20});
        }
        assert_query_is_exact(grid, points, count, (Circle){{0, 0}, 1e18F});
    }
    spatial_grid_destroy(grid);
}

TEST(a_query_stops_when_the_array_is_full)
{
    SpatialGrid *grid = spatial_grid_create(5, 1);
    const Vec2 heap[5] = {{0, 0}};
    int found[3] = {-1, -1, -1};
    spatial_grid_build(grid, heap, 5);
    assert_int_equal(spatial_grid_query(grid, vec2(0, 0), 1, found, 2), 2);
    assert_int_equal(found[2], -1);
    spatial_grid_destroy(grid);
}

TEST(every_near_pair_is_listed_once)
{
    enum { MOST = 200 };
    static PointPair pairs[MOST * SPATIAL_PAIRS_PER_POINT];
    Rng rng = rng_make(4);
    SpatialGrid *grid = spatial_grid_create(MOST, 2);
    int total = 0;
    for (int count = 0; count <= MOST; count += 5) {
        float radius_m = count % 2 ? 0.9F : 2;
        Vec2 points[MOST];
        for (int i = 0; i < count; i++) {
            points[i] = random_point(&rng, -8, 8 + (float)count / 8);
        }
        spatial_grid_build(grid, points, count);
        int found = spatial_grid_pairs(grid, radius_m, pairs);
        char listed[MOST][MOST] = {{0}};
        for (int i = 0; i < found; i++) {
            listed[pairs[i].first][pairs[i].second]++;
        }
        for (int i = 0; i < count; i++) {
            for (int j = 0; j <= i; j++) {
                assert_int_equal(listed[i][j] + listed[j][i],
                                 i != j && vec2_within(points[i], points[j], radius_m));
            }
        }
        total += found;
    }
    assert_true(total > 1000);
    spatial_grid_destroy(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_agree_with_testing_every_point),
        cmocka_unit_test(a_query_stops_when_the_array_is_full),
        cmocka_unit_test(every_near_pair_is_listed_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
