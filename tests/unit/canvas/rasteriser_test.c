/* The rasteriser against barycentric coordinates in doubles, and its two paths against each other.
 */
#include "client/platform/sdl/raster/rasteriser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/math/rng.h"
#include "tests/support/check.h"
#include "tests/support/easel.h"
#include "tests/support/fake_view.h"
#include "tests/support/projector.h"

/* No side is a whole number of blocks, bands or strips. */
enum { WIDTH = 203, HEIGHT = 77, PITCH = WIDTH + 5, BACKGROUND = 0x20C060 };

#define UNTOUCHED 0xDEADBEEF
#define CLOSE_CALL_PX 0.001

typedef struct {
    uint32_t pixels[(HEIGHT + 1) * PITCH];
} Sheet;

/* Draws on both paths, which must agree and keep within the picture. */
static const Sheet *draw(Rasteriser *rasteriser, const Vertex *vertices, const int *indices,
                         int count)
{
    static Sheet sheets[2];
    for (int avx2 = 0; avx2 <= 1; avx2++) {
        uint32_t *pixels = sheets[avx2].pixels;
        for (int i = 0; i < COUNT_OF(sheets[avx2].pixels); i++) {
            pixels[i] = UNTOUCHED;
        }
        assert_int_equal(rasteriser_use_avx2(rasteriser, avx2), avx2 && simd_has_avx2());
        rasteriser_draw(rasteriser, (Picture){pixels, WIDTH, HEIGHT, PITCH}, BACKGROUND, vertices,
                        indices, count);
        int misplaced = 0;
        for (int i = 0; i < COUNT_OF(sheets[avx2].pixels); i++) {
            misplaced += (pixels[i] == UNTOUCHED) == (i % PITCH < WIDTH && i / PITCH < HEIGHT);
        }
        assert_int_equal(misplaced, 0);
    }
    assert_int_equal(memcmp(&sheets[0], &sheets[1], sizeof *sheets), 0);
    return &sheets[0];
}

static Color any_color(Rng *rng)
{
    uint8_t channels[4];
    for (int i = 0; i < 4; i++) {
        channels[i] = (uint8_t)clampf(rng_range(rng, -60, 315), 0, 255);
    }
    return (Color){channels[0], channels[1], channels[2], channels[3]};
}

/* From specks to triangles wider than the picture. Some are slivers, and some have a level edge. */
static void any_triangle(Rng *rng, int serial, Vertex corners[3])
{
    const float reach = powf(2, rng_range(rng, 0, 9));
    const float x = rng_range(rng, -10, WIDTH + 10);
    const float y = rng_range(rng, -10, HEIGHT + 10);
    for (int i = 0; i < 3; i++) {
        corners[i] = (Vertex){.x = x + rng_range(rng, -reach, reach)};
        corners[i].y = y + rng_range(rng, -reach, reach);
        corners[i].color = any_color(rng);
        if (serial % 2 == 0) {
            corners[i].color = (Color){corners[0].color.r, corners[0].color.g, corners[0].color.b,
                                       corners[i].color.a};
        }
    }
    if (serial % 3 == 0) {
        corners[2].x = corners[1].x + rng_range(rng, -1, 1);
        corners[2].y = corners[1].y + rng_range(rng, -1, 1);
    } else if (serial % 5 == 0) {
        corners[1].y = corners[0].y;
    }
}

/* Returns how far inside the nearest edge the pixel's centre is. */
static double weigh(const Vertex corners[3], int x, int y, double weights[3])
{
    double areas[3];
    double sides[3];
    for (int i = 0; i < 3; i++) {
        const Vertex *from = &corners[(i + 1) % 3];
        const Vertex *to = &corners[(i + 2) % 3];
        const double across = (double)to->x - from->x;
        const double down = (double)to->y - from->y;
        areas[i] = across * (y + 0.5 - from->y) - down * (x + 0.5 - from->x);
        sides[i] = sqrt(across * across + down * down);
    }
    const double whole = areas[0] + areas[1] + areas[2];
    double depth = INFINITY;
    for (int i = 0; i < 3; i++) {
        weights[i] = areas[i] / whole;
        depth = fmin(depth, weights[i] * fabs(whole) / sides[i]);
    }
    return depth;
}

static void expect_blend(uint32_t pixel, const double color[3], double alpha)
{
    for (int i = 0; i < 3; i++) {
        const int under = BACKGROUND >> (16 - 8 * i) & 0xFF;
        assert_near(pixel >> (16 - 8 * i) & 0xFF, under + (color[i] - under) * alpha, 1);
    }
}

TEST(each_pixel_takes_the_colour_at_its_centre)
{
    Rasteriser *rasteriser = rasteriser_create();
    Rng rng = rng_make(1);
    int covered = 0;
    for (int serial = 0; serial < 600; serial++) {
        Vertex corners[3];
        any_triangle(&rng, serial, corners);
        const Sheet *sheet = draw(rasteriser, corners, (int[]){0, 1, 2}, 3);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const uint32_t pixel = sheet->pixels[i / WIDTH * PITCH + i % WIDTH];
            double weights[3];
            const double depth = weigh(corners, i % WIDTH, i / WIDTH, weights);
            if (depth < -CLOSE_CALL_PX) {
                assert_int_equal(pixel, BACKGROUND);
            } else if (depth > CLOSE_CALL_PX) {
                double mixed[4] = {0};
                for (int k = 0; k < 3; k++) {
                    mixed[0] += weights[k] * corners[k].color.r;
                    mixed[1] += weights[k] * corners[k].color.g;
                    mixed[2] += weights[k] * corners[k].color.b;
                    mixed[3] += weights[k] * corners[k].color.a;
                }
                expect_blend(pixel, mixed, mixed[3] / 255);
                covered++;
            }
        }
    }
    assert_true(covered > 10 * WIDTH * HEIGHT);
    rasteriser_destroy(rasteriser);
}

TEST(text_takes_its_texels_from_any_corner_of_the_atlas_to_any_side_of_the_picture)
{
    enum { SIDE = 21, FAR = GRAPHICS_ATLAS_SIDE - SIDE };
    static const int places[][4] = {
        {0, 0, 7, 27}, {FAR, FAR, 40, 3}, {0, FAR, -9, -5}, {FAR, 0, WIDTH - 10, HEIGHT - 6}};
    Rasteriser *rasteriser = rasteriser_create();
    Rng rng = rng_make(2);
    uint8_t texels[SIDE * SIDE];
    for (int i = 0; i < COUNT_OF(texels); i++) {
        texels[i] = any_color(&rng).a;
    }
    for (int n = 0; n < COUNT_OF(places); n++) {
        const int *place = places[n];
        const Color ink = {250, 10, 130, (uint8_t)(255 - 60 * n)};
        Vertex quad[4];
        for (int i = 0; i < 4; i++) {
            const int right = (i == 1 || i == 2) * SIDE;
            const int down = (i >= 2) * SIDE;
            quad[i] = (Vertex){(float)(place[2] + right), (float)(place[3] + down), ink,
                               (float)(place[0] + right) / GRAPHICS_ATLAS_SIDE,
                               (float)(place[1] + down) / GRAPHICS_ATLAS_SIDE};
        }
        rasteriser_write_atlas(rasteriser, place[0], place[1], SIDE, SIDE, texels, SIDE);
        const Sheet *sheet = draw(rasteriser, quad, (int[]){0, 1, 2, 0, 2, 3}, 6);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int x = i % WIDTH - place[2];
            const int y = i / WIDTH - place[3];
            const int texel = x >= 0 && x < SIDE && y >= 0 && y < SIDE ? texels[y * SIDE + x] : 0;
            expect_blend(sheet->pixels[i / WIDTH * PITCH + i % WIDTH],
                         (double[]){ink.r, ink.g, ink.b}, texel * ink.a / (255.0 * 255));
        }
    }
    rasteriser_destroy(rasteriser);
}

TEST(corners_that_are_vast_tiny_or_not_numbers_stay_within_the_picture)
{
    static const float odd[] = {NAN,   INFINITY, -INFINITY, 3e38F, -1e30F, 1e12F,
                                -3e9F, 1e-42F,   0,         0.5F,  32.5F};
    enum { CORNERS = 3 * 9 };
    Rasteriser *rasteriser = rasteriser_create();
    Rng rng = rng_make(3);
    for (int serial = 0; serial < 300; serial++) {
        Vertex corners[CORNERS];
        int indices[CORNERS];
        for (int i = 0; i < CORNERS; i++) {
            if (i % 3 == 0) {
                any_triangle(&rng, i, corners + i);
            }
            const int x = (int)rng_range(&rng, 0, 3 * COUNT_OF(odd));
            const int y = (int)rng_range(&rng, 0, 3 * COUNT_OF(odd));
            corners[i].x = x < COUNT_OF(odd) ? odd[x] : corners[i].x;
            corners[i].y = y < COUNT_OF(odd) ? odd[y] : corners[i].y;
            indices[i] = i;
        }
        draw(rasteriser, corners, indices, CORNERS);
    }
    rasteriser_destroy(rasteriser);
}

TEST(a_crowded_frame_is_the_same_on_both_paths)
{
    FakeView *fake = fake_view_create(MODE_HEIST);
    for (int i = 0; i < 100; i++) {
        EntityView *added =
            fake_view_add(fake, 1 + i % (KIND_COUNT - 1), vec2(5 + (float)i / 4, 22));
        added->fov_deg = 90;
        added->range_m = 10;
    }
    Easel easels[2];
    for (int avx2 = 0; avx2 <= 1; avx2++) {
        easels[avx2] = easel_make(1280, 720);
        graphics_use_avx2(easels[avx2].graphics, avx2);
        Projector projector = projector_make();
        projector_show(&projector, easels[avx2].canvas, &fake->view, 0);
        projector_release(&projector);
        easel_finish(&easels[avx2]);
    }
    assert_true(canvas_triangle_count(easels[0].canvas) > 10000);
    assert_true(easel_equal(&easels[0], &easels[1]));
    easel_release(&easels[0]);
    easel_release(&easels[1]);
    fake_view_destroy(fake);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pixel_takes_the_colour_at_its_centre),
        cmocka_unit_test(
            text_takes_its_texels_from_any_corner_of_the_atlas_to_any_side_of_the_picture),
        cmocka_unit_test(corners_that_are_vast_tiny_or_not_numbers_stay_within_the_picture),
        cmocka_unit_test(a_crowded_frame_is_the_same_on_both_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
