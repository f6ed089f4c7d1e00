#include "shared/vision/outline.h"

#include "shared/vision/sight.h"
#include "tests/support/check.h"
#include "tests/support/ground.h"
#include "tests/support/slow_geometry.h"

static double area_of(const Outline *outline)
{
    double twice = 0;
    for (int i = 1; i < outline->count; i++) {
        twice += vec2_cross(vec2_sub(outline->points[i - 1], outline->eye),
                            vec2_sub(outline->points[i], outline->eye));
    }
    return twice / 2;
}

/* To the polygon's edge. Negative inside, by counting crossings. */
static double distance_to(const Outline *outline, Vec2 point)
{
    double nearest = INFINITY;
    bool inside = false;
    for (int i = 0; i <= outline->count; i++) {
        Vec2 a = i == 0 ? outline->eye : outline->points[i - 1];
        Vec2 b = i == outline->count ? outline->eye : outline->points[i];
        nearest = fmin(nearest, slow_segment_distance(point.x, point.y, (double[]){a.x, a.y},
                                                      (double[]){b.x, b.y}));
        inside ^= (a.y > point.y) != (b.y > point.y) &&
                  point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
    }
    return inside ? -nearest : nearest;
}

TEST(areas_match_plane_geometry)
{
    Terrain *terrain = ground_with_wall(64, 40);
    Outline outline;
    outline_trace(&outline, terrain, cone_make(vec2(20, 20), 33, 360, 10));
    assert_near(area_of(&outline), M_PI * 100, 0.4);
    outline_trace(&outline, terrain, cone_make(vec2(20, 20), 33, 270, 10));
    assert_near(area_of(&outline), M_PI * 75, 0.3);
    outline_trace(&outline, terrain, cone_make(vec2(36, 20), 0, 90, 10));
    assert_near(area_of(&outline), 16, 0.001);
    assert_int_equal(outline.count, 2);
    outline_trace(&outline, terrain, cone_make(vec2(36, 20), 0, 90, 0));
    assert_near(area_of(&outline), 0, 0);
    terrain_destroy(terrain);
}

TEST(what_is_drawn_is_what_is_seen)
{
    Rng rng = rng_make(13);
    Terrain *terrain = ground_random(&rng, 40, 40);
    Outline outline;
    int seen = 0;
    for (int i = 0; i < 120; i++) {
        Vec2 eye = ground_free_place(terrain, &rng, 0.3F);
        Cone cone = cone_make(eye, (float)i * 47, (float)(i % 9 + 1) * 40, i % 4 ? 10 : 24);
        outline_trace(&outline, terrain, cone);
        for (int probe = 0; probe < 150; probe++) {
            /* Points close to the outline are the ones that could go wrong. */
            Vec2 on_ray = vec2_lerp(eye, outline.points[rng_below(&rng, outline.count)],
                                    probe % 2 ? 1 : rng_range(&rng, 0, 1.5F));
            Vec2 point = vec2_add(on_ray, random_point(&rng, -0.2F, 0.2F));
            double distance = distance_to(&outline, point);
            if (fabs(distance) > 0.01) {
                assert_int_equal(sight_sees(terrain, cone, point, 0), distance < 0);
                seen += distance < 0;
            }
        }
    }
    assert_in_range(seen, 5000, 13000);
    terrain_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(areas_match_plane_geometry),
        cmocka_unit_test(what_is_drawn_is_what_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
