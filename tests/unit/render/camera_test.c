#include "client/render/camera.h"

#include "tests/support/check.h"
#include "tests/support/fake_view.h"

static Camera camera_on(const FakeView *fake)
{
    Camera camera = camera_make();
    camera_update(&camera, &fake->view, vec2(1280, 720), 0);
    camera_follow(&camera, &fake->view, 0, vec2(0, 0), 0);
    return camera;
}

TEST(shake_moves_the_picture_but_never_the_aim)
{
    FakeView *fake = fake_view_create(MODE_HEIST);
    Camera camera = camera_on(fake);
    Vec2 still = camera_transform(&camera).origin;
    fake_view_raise(fake, (Event){EVENT_BLAST, .placed = true, .position = {21, 20}});
    camera_update(&camera, &fake->view, vec2(1280, 720), 0.01F);
    assert_in_range(vec2_distance(still, camera_transform(&camera).origin), 1, 10);
    assert_true(vec2_equal(camera_to_world(&camera, vec2(640, 360)), vec2(20, 20)));
    camera.shakes = false;
    assert_true(vec2_equal(still, camera_transform(&camera).origin));
    fake_view_destroy(fake);
}

TEST(it_eases_alike_at_any_frame_rate_and_leads_the_aim)
{
    FakeView *fake = fake_view_create(MODE_HEIST);
    Camera slow = camera_on(fake);
    Camera fast = slow;
    for (int frame = 0; frame < 24; frame++) {
        camera_follow(&fast, &fake->view, 0, vec2(1, 0), 1.0F / 240);
    }
    for (int frame = 0; frame < 3; frame++) {
        camera_follow(&slow, &fake->view, 0, vec2(1, 0), 1.0F / 30);
    }
    assert_true(slow.centre.x > 21);
    assert_near(fast.centre.x, slow.centre.x, 0.001);
    fake_view_destroy(fake);
}

TEST(screen_and_world_convert_both_ways_at_any_zoom)
{
    Camera camera = camera_make();
    camera_zoom(&camera, -3);
    Vec2 back = camera_to_screen(&camera, camera_to_world(&camera, vec2(17, 701)));
    assert_near(back.x, 17, 0.001);
    assert_near(back.y, 701, 0.001);
}

TEST(in_a_corner_most_of_the_screen_is_still_the_map)
{
    FakeView *fake = fake_view_create(MODE_HEIST);
    fake->entities[0].position = vec2(1, FAKE_SIDE - 1);
    Camera camera = camera_on(fake);
    Box shown = camera_bounds(&camera, 0);
    assert_near(shown.min.x, -7, 0.001);
    assert_near(shown.max.y, FAKE_SIDE + 4, 0.001);
    fake_view_destroy(fake);
}

TEST(roaming_stays_on_the_map)
{
    FakeView *fake = fake_view_create(MODE_HEIST);
    Camera camera = camera_on(fake);
    camera_roam(&camera, &fake->view, vec2(-1, 1), 100);
    assert_true(vec2_equal(camera.centre, vec2(0, FAKE_SIDE)));
    fake_view_destroy(fake);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shake_moves_the_picture_but_never_the_aim),
        cmocka_unit_test(it_eases_alike_at_any_frame_rate_and_leads_the_aim),
        cmocka_unit_test(screen_and_world_convert_both_ways_at_any_zoom),
        cmocka_unit_test(in_a_corner_most_of_the_screen_is_still_the_map),
        cmocka_unit_test(roaming_stays_on_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
