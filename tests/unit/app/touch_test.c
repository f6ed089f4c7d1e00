#include "client/app/touch_controls.h"
#include "tests/support/check.h"

static const Vec2 screen = {844, 390};
static TouchControls touch;
static InputState input;
static Layout layout;

static void begin(void)
{
    touch = (TouchControls){0};
    input = (InputState){0};
    layout = layout_make(screen, true);
}

static Action finger(int id, Vec2 at, bool down, bool moved)
{
    const PlatformEvent event = {PLATFORM_TOUCH, id, .down = down, .moved = moved};
    return touch_controls_handle_event(&touch, &input, (TouchScene){&layout, screen, false}, &event,
                                       at);
}

static Vec2 grenade_button(void)
{
    return rect_centre(layout_weapon_slot(&layout, WEAPON_GRENADE));
}

TEST(two_thumbs_move_and_aim_at_once_and_only_a_far_push_fires)
{
    begin();
    finger(1, vec2(100, 300), true, false);
    finger(2, vec2(700, 340), true, false);
    finger(1, vec2(100 + TOUCH_STICK_REACH / 2, 300), true, true);
    finger(2, vec2(700, 340 - TOUCH_STICK_REACH / 2), true, true);
    input_state_end_frame(&input, 1);
    assert_near(input_state_axis(&input, ACTION_MOVE_LEFT, ACTION_MOVE_RIGHT), 0.5, 1e-4);
    assert_near(input_state_axis(&input, ACTION_AIM_UP, ACTION_AIM_DOWN), -0.5, 1e-4);
    assert_false(input_state_held(&input, ACTION_BLASTER));
    finger(2, vec2(700, 340 - TOUCH_STICK_REACH), true, true);
    assert_true(input_state_held(&input, ACTION_BLASTER));
    finger(2, vec2(700, 340 - TOUCH_STICK_REACH), false, false);
    assert_false(input_state_held(&input, ACTION_BLASTER));
    assert_true(input_state_held(&input, ACTION_MOVE_RIGHT));
}

TEST(a_drag_from_the_grenade_aims_it_and_lifting_throws)
{
    begin();
    const Vec2 away = vec2_add(grenade_button(), vec2(-200, 0));
    finger(1, grenade_button(), true, false);
    finger(1, away, true, true);
    assert_near(input_state_axis(&input, ACTION_AIM_LEFT, ACTION_AIM_RIGHT), -1, 1e-4);
    assert_false(input_state_held(&input, ACTION_BLASTER));
    finger(1, away, false, false);
    assert_true(input_state_released(&input, ACTION_GRENADE));
}

TEST(dragging_back_cancels_the_throw)
{
    begin();
    finger(1, grenade_button(), true, false);
    finger(1, vec2_add(grenade_button(), vec2(0, -60)), true, true);
    finger(1, grenade_button(), true, true);
    finger(1, grenade_button(), false, false);
    assert_false(input_state_released(&input, ACTION_GRENADE));
    assert_false(input_state_held(&input, ACTION_GRENADE));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_thumbs_move_and_aim_at_once_and_only_a_far_push_fires),
        cmocka_unit_test(a_drag_from_the_grenade_aims_it_and_lifting_throws),
        cmocka_unit_test(dragging_back_cancels_the_throw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
