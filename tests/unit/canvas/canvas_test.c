#include "client/canvas/canvas.h"
#include "client/canvas/label.h"
#include "client/canvas/paint.h"
#include "shared/math/rng.h"
#include "tests/support/check.h"
#include "tests/support/easel.h"

#define BLACK COLOR_HEX(0x000000)
#define WHITE COLOR_HEX(0xFFFFFF)

static Easel begin(int width, int height)
{
    Easel easel = easel_make(width, height);
    canvas_begin(easel.canvas, BLACK);
    return easel;
}

static double ink_of(Easel *easel)
{
    easel_finish(easel);
    canvas_begin(easel->canvas, BLACK);
    return easel_ink(easel);
}

TEST(smooth_shapes_hold_as_much_ink_as_their_area)
{
    Easel easel = begin(1280, 720);
    paint_disc(easel.canvas, vec2(300.3F, 200.7F), 50, WHITE);
    assert_near(ink_of(&easel), M_PI * 50 * 50, 80);
    paint_ring(easel.canvas, vec2(300, 200), 100, 4, WHITE);
    assert_near(ink_of(&easel), 2 * M_PI * 100 * 4, 25);
    paint_line(easel.canvas, vec2(100, 100), vec2(400, 500), 0.5F, WHITE);
    assert_near(ink_of(&easel), 500 * 0.5, 5);
    paint_box(easel.canvas, (Rect){10.5F, 10, 200, 100}, 20, WHITE);
    assert_near(ink_of(&easel), 200 * 100 - (4 - M_PI) * 20 * 20, 25);
    easel_release(&easel);
}

TEST(translucent_triangles_meet_with_no_gap_and_no_overlap)
{
    const int spokes = 200;
    Easel easel = begin(1280, 720);
    Rng rng = rng_make(1);
    Color half = {255, 255, 255, 128};
    Batch *batch = canvas_batch(easel.canvas);
    int hub = batch_reserve(batch, spokes + 1, spokes);
    batch_corner(batch, vec2(611.5F, 333.5F), half);
    for (int i = 0; i < spokes; i++) {
        float turn = ((float)i + rng_range(&rng, 0, 1)) / (float)spokes;
        batch_corner(batch, vec2_add(vec2(640, 360), vec2_from_angle(900, 360 * turn)), half);
        batch_triangle(batch, hub, hub + 1 + i, hub + 1 + (i + 1) % spokes);
    }
    easel_finish(&easel);
    assert_in_range(easel_pixel(&easel, 0, 0) & 0xFF, 127, 129);
    int odd_pixels = 0;
    for (int i = 0; i < 1280 * 720; i++) {
        odd_pixels += easel_pixel(&easel, i % 1280, i / 1280) != easel_pixel(&easel, 0, 0);
    }
    assert_int_equal(odd_pixels, 0);
    easel_release(&easel);
}

TEST(a_gradient_is_linear_in_each_channel)
{
    Easel easel = begin(1280, 720);
    paint_gradient(easel.canvas, (Rect){0, 0, 1280, 200}, COLOR_HEX(0xFF0040), COLOR_HEX(0x00C840));
    easel_finish(&easel);
    for (int y = 0; y < 200; y++) {
        uint32_t pixel = easel_pixel(&easel, y * 6, y);
        assert_near(pixel >> 16, 255 * (1 - (y + 0.5) / 200), 1);
        assert_near(pixel >> 8 & 0xFF, y + 0.5, 1);
        assert_int_equal(pixel & 0xFF, 0x40);
    }
    easel_release(&easel);
}

TEST(shapes_that_are_vast_or_not_numbers_are_harmless)
{
    Easel easel = begin(320, 180);
    paint_line(easel.canvas, vec2(NAN, 0), vec2(5, INFINITY), 2, WHITE);
    paint_disc(easel.canvas, vec2(1e30F, -1e30F), 5, WHITE);
    label_draw(easel.canvas, vec2(-1e12F, NAN), (LabelStyle){15, .color = WHITE}, "lost");
    assert_near(ink_of(&easel), 0, 0);
    paint_rect(easel.canvas, (Rect){-1e6F, -1e6F, 2e6F, 2e6F}, WHITE);
    assert_near(ink_of(&easel), 320 * 180, 0);
    easel_release(&easel);
}

TEST(any_window_is_at_least_1280_by_720_units)
{
    static const int sizes[][4] = {
        {640, 360, 1280, 720}, {400, 300, 1280, 960}, {840, 360, 1680, 720}};
    for (int i = 0; i < 3; i++) {
        Easel easel = begin(sizes[i][0], sizes[i][1]);
        assert_near(canvas_size(easel.canvas).x, sizes[i][2], 0.01);
        assert_near(canvas_size(easel.canvas).y, sizes[i][3], 0.01);
        easel_release(&easel);
    }
}

TEST(long_text_stays_within_its_width)
{
    static const char *const texts[] = {
        "The quick brown fox jumps over the lazy dog", "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
        "\u041D\u0438\u043D\u0434\u0437\u044F \U0001F977 \xC0\x8A \u5FCD\u8005 and more"};
    LabelStyle style = {20, WHITE, .max_width = 100};
    Easel easel = begin(1280, 720);
    for (int i = 0; i < 3; i++) {
        float y = 20 + 230 * (float)i;
        assert_in_range(label_draw(easel.canvas, vec2(0, y), style, texts[i]), 60, 100);
        assert_true(label_draw_wrapped(easel.canvas, vec2(0, y + 30), style, texts[i]) > 50);
    }
    easel_finish(&easel);
    assert_true(easel_ink(&easel) > 1000);
    for (int i = 0; i < 720 * 200; i++) {
        assert_int_equal(easel_pixel(&easel, 102 + i % 200, i / 200), 0);
    }
    easel_release(&easel);
}

TEST(wrapping_keeps_line_breaks_and_ends_with_no_room)
{
    Easel easel = begin(1280, 720);
    LabelStyle style = {10, .color = WHITE};
    assert_near(label_wrapped_height(easel.canvas, style, ""), 0, 0);
    assert_near(label_wrapped_height(easel.canvas, style, "a\n\nb"), 30 * LABEL_LINE_HEIGHT, 0.01);
    style.max_width = 1;
    assert_near(label_wrapped_height(easel.canvas, style, "abcd"), 40 * LABEL_LINE_HEIGHT, 0.01);
    easel_release(&easel);
}

TEST(text_comes_back_after_the_atlas_overflows)
{
    Easel easel = begin(1280, 720);
    LabelStyle style = {30, .color = WHITE};
    for (int size = 440; size < 500; size++) {
        label_draw(easel.canvas, vec2(0, 0), (LabelStyle){(float)size, .color = WHITE}, "W");
    }
    int triangles = canvas_triangle_count(easel.canvas);
    label_draw(easel.canvas, vec2(0, 0), (LabelStyle){500, .color = WHITE}, "I");
    assert_int_equal(canvas_triangle_count(easel.canvas), triangles);
    canvas_begin(easel.canvas, BLACK);
    label_draw(easel.canvas, vec2(50, 50), style, "Sightline");
    easel_finish(&easel);

    Easel fresh = begin(1280, 720);
    label_draw(fresh.canvas, vec2(50, 50), style, "Sightline");
    easel_finish(&fresh);
    assert_true(easel_ink(&fresh) > 100 && easel_equal(&easel, &fresh));
    easel_release(&fresh);
    easel_release(&easel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smooth_shapes_hold_as_much_ink_as_their_area),
        cmocka_unit_test(translucent_triangles_meet_with_no_gap_and_no_overlap),
        cmocka_unit_test(a_gradient_is_linear_in_each_channel),
        cmocka_unit_test(shapes_that_are_vast_or_not_numbers_are_harmless),
        cmocka_unit_test(any_window_is_at_least_1280_by_720_units),
        cmocka_unit_test(long_text_stays_within_its_width),
        cmocka_unit_test(wrapping_keeps_line_breaks_and_ends_with_no_room),
        cmocka_unit_test(text_comes_back_after_the_atlas_overflows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
