/* The path that a graphics card takes, drawn by Mesa's software driver. With no OpenGL it fails. */
#include "client/canvas/label.h"
#include "client/canvas/paint.h"
#include "tests/support/check.h"
#include "tests/support/easel.h"
#include "tests/support/fake_view.h"
#include "tests/support/projector.h"

enum { WIDTH = 1280, HEIGHT = 720 };

#define BLACK COLOR_HEX(0x000000)
#define WHITE COLOR_HEX(0xFFFFFF)

static SDL_Window *window;
static Easel card; /* Its surface holds what was last read back. */
static int draw_calls;

/* The linker's --wrap gives the two symbols. */
__typeof__(SDL_RenderGeometryRaw) real_draw __asm__("__real_SDL_RenderGeometryRaw");
__typeof__(SDL_RenderGeometryRaw) counted_draw __asm__("__wrap_SDL_RenderGeometryRaw");

int counted_draw(SDL_Renderer *renderer, SDL_Texture *texture, const float *xy, int xy_stride,
                 const SDL_Color *color, int color_stride, const float *uv, int uv_stride,
                 int vertex_count, const void *indices, int index_count, int index_size)
{
    draw_calls++;
    if (real_draw(renderer, texture, xy, xy_stride, color, color_stride, uv, uv_stride,
                  vertex_count, indices, index_count, index_size) != 0) {
        fail_msg("SDL refused the triangles: %s", SDL_GetError());
    }
    return 0;
}

static int open_card(void **state)
{
    (void)state;
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "opengl", SDL_HINT_OVERRIDE);
    window = SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    card.renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(card.renderer, &info) != 0 || strcmp(info.name, "opengl") != 0) {
        print_error("no OpenGL: install libgl1, libegl1 and libgl1-mesa-dri\n");
        return -1;
    }
    Error error;
    card.surface = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    card.graphics = graphics_create_accelerated(card.renderer);
    card.canvas = canvas_create(card.graphics, NULL, &error);
    return card.canvas != NULL ? 0 : -1;
}

static int close_card(void **state)
{
    (void)state;
    easel_release(&card);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}

static void finish_on_card(void)
{
    draw_calls = 0;
    canvas_end(card.canvas);
    assert_int_equal(draw_calls, 1);
    assert_int_equal(SDL_RenderReadPixels(card.renderer, NULL, SDL_PIXELFORMAT_RGB888,
                                          card.surface->pixels, card.surface->pitch),
                     0);
}

/* How many pixels differ from the card's by more than `tolerance` in some channel. */
static int pixels_unlike_card(const Easel *easel, int tolerance)
{
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t ours = easel_pixel(easel, i % WIDTH, i / WIDTH);
        uint32_t cards = easel_pixel(&card, i % WIDTH, i / WIDTH);
        int most = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            most = max_int(most, abs((int)(ours >> shift & 0xFF) - (int)(cards >> shift & 0xFF)));
        }
        count += most > tolerance;
    }
    return count;
}

TEST(a_disc_holds_as_much_ink_as_its_area)
{
    canvas_begin(card.canvas, BLACK);
    paint_disc(card.canvas, vec2(300.3F, 200.7F), 50, WHITE);
    finish_on_card();
    assert_near(easel_ink(&card), M_PI * 50 * 50, 80);
    assert_int_equal(easel_pixel(&card, 300, 200), 0xFFFFFF);
}

TEST(a_translucent_colour_mixes_with_the_background)
{
    canvas_begin(card.canvas, (Color){200, 100, 0, 255});
    paint_rect(card.canvas, (Rect){10, 10, 20, 20}, (Color){0, 200, 250, 51});
    finish_on_card();
    uint32_t mixed = easel_pixel(&card, 10, 10);
    assert_near(mixed >> 16, 0.8 * 200, 1);
    assert_near(mixed >> 8 & 0xFF, 0.8 * 100 + 0.2 * 200, 1);
    assert_near(mixed & 0xFF, 0.2 * 250, 1);
    assert_int_equal(easel_pixel(&card, 30, 30), 200 << 16 | 100 << 8);
}

TEST(text_added_frame_after_frame_matches_the_rasteriser)
{
    static const char *const texts[] = {"Sightline", "A line that is wider than one tile of atlas"};
    Easel easel = easel_make(WIDTH, HEIGHT);
    for (int frame = 0; frame < COUNT_OF(texts); frame++) {
        Canvas *canvases[] = {card.canvas, easel.canvas};
        for (int i = 0; i < COUNT_OF(canvases); i++) {
            canvas_begin(canvases[i], BLACK);
            for (int line = 0; line <= frame; line++) {
                label_draw(canvases[i], vec2(20, 50 + 50 * (float)line),
                           (LabelStyle){30, .color = WHITE}, texts[line]);
            }
        }
        finish_on_card();
        easel_finish(&easel);
        assert_true(easel_ink(&card) > 500);
        assert_int_equal(pixels_unlike_card(&easel, 1), 0);
    }
    easel_release(&easel);
}

static void show_frame(Canvas *canvas, const View *view)
{
    Projector projector = projector_make();
    projector_show(&projector, canvas, view, 0);
    projector_release(&projector);
}

/* Each blend rounds, and a card snaps corners to 1/256 of a pixel, which moves a few hard edges. */
TEST(a_crowded_frame_is_one_draw_call_and_matches_the_rasteriser)
{
    FakeView *fake = fake_view_create(MODE_HEIST);
    show_frame(card.canvas, &fake->view);
    finish_on_card();
    int triangles_alone = canvas_triangle_count(card.canvas);

    for (int i = 0; i < 200; i++) {
        EntityView *added =
            fake_view_add(fake, 1 + i % (KIND_COUNT - 1), vec2(5 + (float)i / 7, 22));
        added->fov_deg = 90;
        added->range_m = 10;
    }
    Easel easel = easel_make(WIDTH, HEIGHT);
    show_frame(easel.canvas, &fake->view);
    easel_finish(&easel);
    assert_true(pixels_unlike_card(&easel, 8) > WIDTH * HEIGHT / 20);

    show_frame(card.canvas, &fake->view);
    finish_on_card();
    assert_true(canvas_triangle_count(card.canvas) > 2 * triangles_alone);
    assert_in_range(pixels_unlike_card(&easel, 8), 0, WIDTH * HEIGHT / 1000);
    easel_release(&easel);
    fake_view_destroy(fake);
}

TEST(the_game_prefers_its_own_rasteriser_to_an_emulated_card)
{
    const Vertex corners[] = {{.x = 0}, {.x = 9}, {.y = 9}};
    Graphics *graphics = graphics_create(card.renderer);
    draw_calls = 0;
    graphics_draw(graphics, 0, corners, 3, (int[]){0, 1, 2}, 3);
    assert_int_equal(draw_calls, 0);
    graphics_destroy(graphics);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disc_holds_as_much_ink_as_its_area),
        cmocka_unit_test(a_translucent_colour_mixes_with_the_background),
        cmocka_unit_test(text_added_frame_after_frame_matches_the_rasteriser),
        cmocka_unit_test(a_crowded_frame_is_one_draw_call_and_matches_the_rasteriser),
        cmocka_unit_test(the_game_prefers_its_own_rasteriser_to_an_emulated_card),
    };
    return cmocka_run_group_tests(tests, open_card, close_card);
}
