#include "client/platform/sdl/graphics.h"
#include "client/render/camera.h"
#include "tests/support/check.h"

/* Where a pointer at the middle of a window of this many points, at two pixels a point, aims. */
static Vec2 aim_offset_m(SDL_Window *window, Canvas *canvas, int width, int height)
{
    SDL_SetWindowSize(window, 2 * width, 2 * height);
    SDL_PumpEvents();
    canvas_begin(canvas, (Color){0});
    canvas_end(canvas);

    Map *map = map_create("floor", 64, 64);
    Tuning tuning = tuning_defaults();
    View view = {.seat = SEAT_NONE, .map = map, .tuning = &tuning};
    Camera camera = camera_make();
    camera_update(&camera, &view, canvas_size(canvas), 0);
    map_destroy(map);

    Vec2 size = {(float)width, (float)height};
    Vec2 pointer = canvas_from_window(canvas, vec2_scale(size, 0.5F), size);
    return vec2_sub(camera_to_world(&camera, pointer), camera.centre);
}

TEST(the_middle_of_a_hidpi_window_aims_at_the_centre_before_and_after_a_resize)
{
    SDL_SetHintWithPriority("SDL_VIDEODRIVER", "dummy", SDL_HINT_OVERRIDE);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, 2560, 1440, SDL_WINDOW_RESIZABLE);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
    Error error;
    Graphics *graphics = graphics_create(renderer);
    Canvas *canvas = canvas_create(graphics, NULL, &error);
    assert_non_null(canvas);

    assert_near(vec2_length(aim_offset_m(window, canvas, 1280, 720)), 0, 0.001);
    assert_near(vec2_length(aim_offset_m(window, canvas, 500, 700)), 0, 0.001);
    assert_near(canvas_size(canvas).y / canvas_size(canvas).x, 700.0 / 500, 0.001);

    canvas_destroy(canvas);
    graphics_destroy(graphics);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_middle_of_a_hidpi_window_aims_at_the_centre_before_and_after_a_resize),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
