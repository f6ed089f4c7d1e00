#include "client/hud/marker_row.h"

#include "tests/support/check.h"

static const Vec2 screen = {1280, 720};
static const Vec2 middle = {640, 360};

TEST(markers_that_point_the_same_way_stand_side_by_side)
{
    Layout layout = layout_make(screen, false);
    MarkerRow row = {.layout = &layout};
    Vec2 first;
    Vec2 second;
    assert_true(marker_row_add(&row, vec2(-500, 360), &first));
    assert_true(marker_row_add(&row, vec2(-900, 360), &second));
    assert_float_equal(first.x, layout.markers.x, 0.01);
    assert_float_equal(second.x, layout.markers.x, 0.01);
    assert_float_equal(fabsf(second.y - 360), MARKER_REACH + MARKER_RADIUS + 1, 1.01);
}

TEST(a_crowd_of_markers_stays_on_the_border_and_covers_no_panel_and_no_marker)
{
    Layout layout = layout_make(screen, false);
    for (int start_deg = 0; start_deg < 360; start_deg += 5) {
        MarkerRow row = {.layout = &layout, .side_view_shows = true};
        for (int i = 0; i < 100; i++) {
            float angle = (float)(start_deg + i) * 0.01745F;
            Vec2 way = vec2(cosf(angle), sinf(angle));
            Vec2 at;
            if (!marker_row_add(&row, vec2_add_scaled(middle, way, 2000), &at)) {
                assert_true(i > 0);
                continue;
            }
            assert_true(vec2_dot(vec2_direction(middle, at), way) > 0.5F);
            assert_true(rect_contains(rect_inset(layout.markers, -0.01F), at));
            assert_false(rect_contains(rect_inset(layout.markers, 0.01F), at));
            assert_false(rect_contains(rect_inset(layout.minimap, -MARKER_RADIUS), at));
            assert_false(rect_contains(rect_inset(layout.side_view, -MARKER_RADIUS), at));
            for (int other = 0; other < row.count - 1; other++) {
                assert_true(vec2_distance(at, row.places[other]) > 2 * MARKER_RADIUS);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markers_that_point_the_same_way_stand_side_by_side),
        cmocka_unit_test(a_crowd_of_markers_stays_on_the_border_and_covers_no_panel_and_no_marker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
