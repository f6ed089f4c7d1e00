#include "client/render/figures/figure.h"
#include "client/render/layers/layers.h"
#include "shared/math/rng.h"
#include "tests/support/check.h"
#include "tests/support/easel.h"
#include "tests/support/fake_view.h"
#include "tests/support/projector.h"

static void photograph(Easel *easel, const FakeView *fake)
{
    Projector projector = projector_make();
    projector.options.show_hitboxes = true;
    projector_show(&projector, easel->canvas, &fake->view, 1);
    easel_finish(easel);
    projector_release(&projector);
}

/* Whether the picture is any different without the last entity. */
static bool last_entity_shows(FakeView *fake)
{
    Easel with = easel_make(320, 180);
    Easel without = easel_make(320, 180);
    photograph(&with, fake);
    fake->view.entity_count--;
    photograph(&without, fake);
    fake->view.entity_count++;
    bool shows = !easel_equal(&with, &without);
    easel_release(&with);
    easel_release(&without);
    return shows;
}

TEST(a_rival_behind_a_wall_leaves_no_trace)
{
    FakeView *fake = fake_view_create(MODE_TEAMS);
    EntityView *rival = fake_view_add_player(fake, 1, TEAM_ORANGE, vec2(27, 19));
    assert_false(last_entity_shows(fake));
    rival->position = vec2(27, 24);
    assert_true(last_entity_shows(fake));
    fake_view_destroy(fake);
}

TEST(a_teammate_s_sight_shows_a_rival)
{
    FakeView *fake = fake_view_create(MODE_TEAMS);
    fake_view_add_player(fake, 1, TEAM_BLUE, vec2(30, 15));
    fake_view_add_player(fake, 2, TEAM_ORANGE, vec2(27, 19));
    assert_true(last_entity_shows(fake));
    fake_view_destroy(fake);
}

TEST(a_rival_in_a_bush_shows_only_from_near)
{
    FakeView *fake = fake_view_create(MODE_DEATHMATCH);
    terrain_add_bush(fake->terrain, vec2(17, 20), 4, 1);
    EntityView *rival = fake_view_add_player(fake, 1, TEAM_NONE, vec2(17.9F, 20));
    assert_false(last_entity_shows(fake));
    rival->position.x = 18.1F;
    assert_true(last_entity_shows(fake));
    fake_view_destroy(fake);
}

TEST(a_kind_from_a_newer_server_is_drawn_plainly)
{
    FakeView *fake = fake_view_create(MODE_HEIST);
    fake_view_add(fake, KIND_COUNT + 7, vec2(18, 18));
    assert_true(last_entity_shows(fake));
    fake_view_destroy(fake);
}

/* The tags alone, at 32 pixels a metre, with the viewer at pixel (640, 360). */
static void draw_tags_of(Easel *easel, const FakeView *fake, const EntityView *player)
{
    static const EntityRenderStates nobody;
    RenderContext scene = {easel->canvas, &fake->view, &nobody, fake->entities,
                           .unit_m = 1.0F / 32};
    canvas_begin(easel->canvas, PALETTE_BLACK);
    canvas_set_transform(easel->canvas, (Transform){{0, -280}, 32});
    figure_tags(&(Figure){.scene = &scene,
                          .entity = player,
                          .pose = pose_make(easel->canvas, player->position, 0, 0.4F)});
    easel_finish(easel);
}

TEST(a_teammate_s_name_always_shows_and_never_covers_the_viewer)
{
    Easel easel = easel_make(1280, 720);
    FakeView *fake = fake_view_create(MODE_HEIST);
    EntityView *teammate = fake_view_add_player(fake, 1, TEAM_BLUE, vec2(0, 0));
    teammate->health = 100;
    for (int step = -2; step <= 10; step++) {
        teammate->position = vec2(20.3F, 20 + 0.2F * (float)step);
        draw_tags_of(&easel, fake, teammate);
        assert_true(easel_ink(&easel) > 20);
        for (int pixel = 0; pixel < 26 * 26; pixel++) {
            assert_int_equal(easel_pixel(&easel, 627 + pixel % 26, 347 + pixel / 26), 0);
        }
    }
    fake_view_destroy(fake);
    easel_release(&easel);
}

TEST(a_touched_bush_has_an_alpha_of_150)
{
    Easel easel = easel_make(320, 180);
    FakeView *fake = fake_view_create(MODE_HEIST);
    terrain_add_bush(fake->terrain, vec2(20, 20), 4, 1);
    RenderContext scene = {easel.canvas, &fake->view, .body = fake->entities,
                           .bounds = box_around(vec2(20, 20), 20)};
    int blues[2];
    for (int white = 0; white < 2; white++) {
        canvas_begin(easel.canvas, white ? PALETTE_WHITE : PALETTE_BLACK);
        canvas_set_transform(easel.canvas, (Transform){{0, 0}, 32});
        bushes_draw_over_body(&scene);
        easel_finish(&easel);
        blues[white] = (int)(easel_pixel(&easel, 162, 161) & 0xFF);
    }
    assert_near(blues[1] - blues[0], 255 - 150, 1);
    fake_view_destroy(fake);
    easel_release(&easel);
}

static int32_t any_number(Rng *rng)
{
    return (int32_t)(uint32_t)rng_next(rng) >> rng_below(rng, 32);
}

static void scramble(FakeView *fake, Rng *rng)
{
    View *view = &fake->view;
    view->entity_count = 1;
    for (int i = 0; i < 30; i++) {
        EntityState entity = {.id = 1U << 16 | (EntityId)view->entity_count};
        for (int field = 0; field < FIELD_COUNT; field++) {
            entity.fields[field] = any_number(rng);
        }
        entity.kind = rng_below(rng, KIND_COUNT + 2);
        entity.x_mm = i % 4 == 0 ? entity.x_mm : rng_below(rng, FAKE_SIDE * 1000);
        entity.y_mm = i % 4 == 0 ? entity.y_mm : rng_below(rng, FAKE_SIDE * 1000);
        fake->entities[view->entity_count++] =
            entity_view_from_state(&entity, 0, 0, 10, vec2(0, 0));
    }
    Party party = {(EntityId)any_number(rng), any_number(rng), any_number(rng)};
    fake_view_raise(fake, (Event){rng_below(rng, EVENT_KIND_COUNT + 2),
                                  0,
                                  true,
                                  {20, 22},
                                  party,
                                  party,
                                  any_number(rng),
                                  (float)any_number(rng)});
    view->round = (Round){rng_below(rng, MODE_COUNT + 1),
                          rng_below(rng, PHASE_RESULTS + 2),
                          any_number(rng),
                          rng_next(rng),
                          {(float)any_number(rng), 1},
                          any_number(rng),
                          {0, any_number(rng), any_number(rng)},
                          rng_below(rng, 5),
                          any_number(rng),
                          any_number(rng),
                          any_number(rng),
                          any_number(rng),
                          rng_next(rng),
                          9,
                          any_number(rng),
                          (unsigned)any_number(rng)};
    view->own.objective_step = any_number(rng);
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        view->own.pawn.weapons[weapon] =
            (WeaponState){any_number(rng), any_number(rng), any_number(rng)};
    }
}

TEST(whatever_a_server_sends_makes_a_frame_of_bounded_size)
{
    Easel easel = easel_make(160, 90);
    Projector projector = projector_make();
    projector.options.show_hitboxes = true;
    FakeView *fake = fake_view_create(MODE_HEIST);
    Rng rng = rng_make(5);
    for (int frame = 0; frame < 150; frame++) {
        scramble(fake, &rng);
        projector_show(&projector, easel.canvas, &fake->view, TICK_S);
        assert_in_range(canvas_triangle_count(easel.canvas), 1, 200000);
        easel_finish(&easel);
    }
    fake_view_destroy(fake);
    projector_release(&projector);
    easel_release(&easel);
}

/* Of the frame after five seconds at ten frames a second. */
static int triangles_after_slow_frames(Quality quality, bool drawn)
{
    FakeView *fake = fake_view_create(MODE_HEIST);
    Easel easel = easel_make(320, 180);
    Projector projector = projector_make();
    projector.options.quality = quality;
    for (int frame = 0; frame < 50; frame++) {
        if (drawn) {
            projector_show(&projector, easel.canvas, &fake->view, 0.1F);
        } else {
            world_renderer_update(projector.renderer, &fake->view, 0.1F);
        }
    }
    projector_show(&projector, easel.canvas, &fake->view, 0);
    const int triangles = canvas_triangle_count(easel.canvas);
    projector_release(&projector);
    easel_release(&easel);
    fake_view_destroy(fake);
    return triangles;
}

TEST(slow_frames_lower_the_quality_only_if_they_were_drawn)
{
    assert_true(triangles_after_slow_frames(QUALITY_AUTO, true) <
                triangles_after_slow_frames(QUALITY_HIGH, true));
    assert_int_equal(triangles_after_slow_frames(QUALITY_AUTO, false),
                     triangles_after_slow_frames(QUALITY_HIGH, false));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slow_frames_lower_the_quality_only_if_they_were_drawn),
        cmocka_unit_test(a_rival_behind_a_wall_leaves_no_trace),
        cmocka_unit_test(a_teammate_s_sight_shows_a_rival),
        cmocka_unit_test(a_rival_in_a_bush_shows_only_from_near),
        cmocka_unit_test(a_kind_from_a_newer_server_is_drawn_plainly),
        cmocka_unit_test(a_teammate_s_name_always_shows_and_never_covers_the_viewer),
        cmocka_unit_test(a_touched_bush_has_an_alpha_of_150),
        cmocka_unit_test(whatever_a_server_sends_makes_a_frame_of_bounded_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
