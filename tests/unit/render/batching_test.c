/* Stands in for a graphics card, to count what it is asked to draw. */
#include "tests/support/check.h"
#include "tests/support/easel.h"
#include "tests/support/fake_view.h"
#include "tests/support/projector.h"

static int draw_calls;
static int indices_drawn;

int SDL_GetRendererInfo(SDL_Renderer *renderer, SDL_RendererInfo *info)
{
    (void)renderer;
    *info = (SDL_RendererInfo){.name = "card", .flags = SDL_RENDERER_ACCELERATED};
    return 0;
}

int SDL_RenderGeometry(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Vertex *vertices,
                       int num_vertices, const int *indices, int num_indices)
{
    assert_true(renderer != NULL && texture != NULL && vertices != NULL);
    for (int i = 0; i < num_indices; i++) {
        assert_true(indices[i] >= 0 && indices[i] < num_vertices);
    }
    draw_calls++;
    indices_drawn = num_indices;
    return 0;
}

TEST(a_frame_is_one_draw_call_however_much_is_in_it)
{
    Easel easel = easel_make(320, 180);
    Projector projector = projector_make();
    FakeView *fake = fake_view_create(MODE_HEIST);
    projector_show(&projector, easel.canvas, &fake->view, 0);
    easel_finish(&easel);
    assert_int_equal(draw_calls, 1);
    int indices_alone = indices_drawn;

    for (int i = 0; i < 200; i++) {
        EntityView *added =
            fake_view_add(fake, 1 + i % (KIND_COUNT - 1), vec2(5 + (float)i / 7, 22));
        added->fov_deg = 90;
        added->range_m = 10;
    }
    projector_show(&projector, easel.canvas, &fake->view, 0);
    easel_finish(&easel);
    assert_int_equal(draw_calls, 2);
    assert_true(indices_drawn > 2 * indices_alone);

    /* Nothing reached the picture by another way: it is still only cleared. */
    assert_near(easel_ink(&easel), 320.0 * 180 * PALETTE_NIGHT.b / 255, 0.001);
    fake_view_destroy(fake);
    projector_release(&projector);
    easel_release(&easel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_is_one_draw_call_however_much_is_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
