#include "shared/physics/shape.h"

#include "tests/support/check.h"
#include "tests/support/ground.h"
#include "tests/support/slow_geometry.h"

static bool overlap(Shape a, Shape b)
{
    assert_int_equal(shape_overlaps(a, b), shape_overlaps(b, a));
    return shape_overlaps(a, b);
}

static Shape box(float left, float top, float right, float bottom)
{
    return shape_box((Box){{left, top}, {right, bottom}});
}

static Shape circle(float x, float y, float radius)
{
    return shape_circle((Circle){{x, y}, radius});
}

static Shape turned(float x, float y, float width, float height, float facing_deg)
{
    return shape_turned_box(turned_box_make(vec2(x, y), vec2(width, height), facing_deg));
}

TEST(touching_contained_and_crossed_boxes_overlap)
{
    assert_true(overlap(box(0, 0, 1, 1), box(1, 0, 2, 1)));
    assert_true(overlap(box(0, 0, 1, 1), box(1, 1, 2, 2)));
    assert_true(overlap(box(0, 0, 9, 9), box(4, 4, 5, 5)));
    assert_true(overlap(box(-5, -1, 5, 1), box(-1, -5, 1, 5)));
    assert_false(overlap(box(0, 0, 1, 1), box(1.001F, 0, 2, 1)));

    assert_true(overlap(turned(0, 0, 2, 2, 90), turned(2, 0, 2, 2, 0)));
    assert_true(overlap(turned(0, 0, 9, 9, 20), turned(1, 0, 1, 1, 50)));
    assert_true(overlap(turned(0, 0, 10, 1, 30), turned(0, 0, 10, 1, 120)));
    assert_true(overlap(circle(0, 0, 1), circle(2, 0, 1)));
    assert_true(overlap(circle(0, 0, 1), box(1, -1, 2, 1)));
}

static void assert_only_bounds_overlap(Shape a, Shape b)
{
    assert_true(box_overlaps(shape_bounds(a), shape_bounds(b)));
    assert_false(overlap(a, b));
}

TEST(overlapping_bounds_are_not_enough)
{
    PixelMask blob = pixel_mask_blob(1);
    assert_only_bounds_overlap(circle(0, 0, 1), circle(1.9F, 1.9F, 1));
    assert_only_bounds_overlap(turned(0, 0, 2, 2, 45), turned(1.9F, 1.9F, 2, 2, 45));
    assert_only_bounds_overlap(shape_mask((PlacedMask){&blob, {0, 0}, 2}),
                               shape_mask((PlacedMask){&blob, {1.9F, 1.9F}, 2}));
}

TEST(a_hit_on_the_sword_is_not_a_hit_on_the_body)
{
    Compound fighter = {{circle(0, 0, 0.4F), turned(1, 0, 1.2F, 0.1F, 0)}, 2};
    assert_int_equal(compound_touched_part(&fighter, circle(-0.4F, 0, 0.1F)), 0);
    assert_int_equal(compound_touched_part(&fighter, circle(1.3F, 0.1F, 0.1F)), 1);
    assert_int_equal(compound_touched_part(&fighter, circle(1, 0.35F, 0.1F)), COMPOUND_NO_PART);
}

/* The least distance from a's outline to b, sampled about every centimetre. */
static double outline_distance(TurnedBox a, TurnedBox b)
{
    double least = INFINITY;
    for (int side = 0; side < 4; side++) {
        double from[2];
        double to[2];
        slow_box_corner(a, side, from);
        slow_box_corner(a, side + 1, to);
        for (int i = 0; i < 300; i++) {
            Vec2 point = vec2_lerp(vec2((float)from[0], (float)from[1]),
                                   vec2((float)to[0], (float)to[1]), (float)i / 300);
            least = fmin(least, slow_box_distance(b, point));
        }
    }
    return least;
}

TEST(turned_boxes_and_circles_agree_with_distances)
{
    Rng rng = rng_make(2);
    int overlaps = 0;
    for (int i = 0; i < 400; i++) {
        TurnedBox a = random_box(&rng, 0, 4);
        TurnedBox b = random_box(&rng, 0, 4);
        double distance = fmin(outline_distance(a, b), outline_distance(b, a));
        if (fabs(distance) > 0.01) {
            assert_int_equal(overlap(shape_turned_box(a), shape_turned_box(b)), distance < 0);
            overlaps += distance < 0;
        }
        Circle disc = {b.centre, b.half_size.x};
        double to_centre = slow_box_distance(a, disc.centre);
        assert_near(turned_box_gap(a, disc.centre).distance, to_centre, 1e-5);
        assert_int_equal(overlap(shape_turned_box(a), shape_circle(disc)),
                         to_centre <= disc.radius);
    }
    assert_in_range(overlaps, 100, 300);
}

static bool any_pixel_overlaps(PlacedMask mask, Shape other)
{
    float pixel_m = mask.size_m / PIXEL_MASK_SIDE;
    for (int y = 0; y < PIXEL_MASK_SIDE; y++) {
        for (int x = 0; x < PIXEL_MASK_SIDE; x++) {
            float left = mask.centre.x - mask.size_m / 2 + (float)x * pixel_m;
            float top = mask.centre.y - mask.size_m / 2 + (float)y * pixel_m;
            if (pixel_mask_at(mask.pixels, x, y) &&
                shape_overlaps(box(left, top, left + pixel_m, top + pixel_m), other)) {
                return true;
            }
        }
    }
    return false;
}

TEST(masks_agree_with_testing_every_pixel)
{
    Rng rng = rng_make(3);
    int overlaps = 0;
    for (uint32_t i = 0; i < 300; i++) {
        PixelMask pixels = pixel_mask_blob(i);
        pixels.rows[i % PIXEL_MASK_SIDE] = i % 2 ? rng_next(&rng) : UINT64_MAX;
        PlacedMask mask = {&pixels, {3, 3}, 3};
        TurnedBox near = random_box(&rng, 0, 6);
        Shape others[] = {shape_turned_box(near), circle(near.centre.x, near.centre.y, 0.7F),
                          shape_mask((PlacedMask){&pixels, near.centre, 2})};
        bool expected = any_pixel_overlaps(mask, others[i % 3]);
        assert_int_equal(overlap(shape_mask(mask), others[i % 3]), expected);
        overlaps += expected;
    }
    assert_in_range(overlaps, 60, 240);
}

TEST(a_bush_has_a_solid_heart_and_clear_corners)
{
    for (uint32_t seed = 0; seed < 200; seed++) {
        PixelMask pixels = pixel_mask_blob(seed);
        PlacedMask bush = {&pixels, {0, 0}, 2};
        assert_true(placed_mask_contains(bush, vec2_from_angle(0.6F, (float)seed * 7)));
        assert_false(placed_mask_contains(bush, vec2_from_angle(1.05F, (float)seed * 7)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_contained_and_crossed_boxes_overlap),
        cmocka_unit_test(overlapping_bounds_are_not_enough),
        cmocka_unit_test(a_hit_on_the_sword_is_not_a_hit_on_the_body),
        cmocka_unit_test(turned_boxes_and_circles_agree_with_distances),
        cmocka_unit_test(masks_agree_with_testing_every_pixel),
        cmocka_unit_test(a_bush_has_a_solid_heart_and_clear_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
