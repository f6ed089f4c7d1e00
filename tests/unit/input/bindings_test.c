#include "client/input/bindings.h"

#include "tests/support/check.h"

TEST(no_default_control_does_two_things_or_belongs_to_another_device)
{
    Bindings bindings = bindings_defaults();
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        for (Action action = 0; action < ACTION_COUNT; action++) {
            Control control = bindings.controls[scheme][action];
            if (scheme == SCHEME_GAMEPAD && action_weapon(action) > WEAPON_DECOY) {
                /* The first four weapons take the last of a gamepad's buttons. */
                assert_int_equal(control.kind, CONTROL_NONE);
            } else if (scheme_offers(scheme, action)) {
                assert_int_equal(bindings_find(&bindings, scheme, control), action);
                assert_true(scheme_accepts(scheme, control));
            }
        }
    }
}

TEST(taking_another_actions_control_swaps_the_two)
{
    Bindings bindings = bindings_defaults();
    const Control q = {CONTROL_KEY, KEY_Q};
    const Control e = {CONTROL_KEY, KEY_E};
    bindings_assign(&bindings, SCHEME_MOUSE, ACTION_GRENADE, e);
    assert_int_equal(bindings_find(&bindings, SCHEME_MOUSE, e), ACTION_GRENADE);
    assert_int_equal(bindings_find(&bindings, SCHEME_MOUSE, q), ACTION_DECOY);
    assert_int_equal(bindings_find(&bindings, SCHEME_CLASSIC, q), ACTION_GRENADE);
}

TEST(the_menu_buttons_and_another_devices_controls_cannot_be_bound)
{
    assert_false(scheme_accepts(SCHEME_MOUSE, (Control){CONTROL_KEY, KEY_ESCAPE}));
    assert_false(scheme_accepts(SCHEME_GAMEPAD, (Control){CONTROL_KEY, KEY_A}));
    assert_false(scheme_accepts(SCHEME_GAMEPAD, (Control){CONTROL_PAD_BUTTON, PAD_START}));
}

TEST(every_key_is_found_again_by_its_stored_name)
{
    for (int code = 1; code <= 231; code++) {
        Control key = {CONTROL_KEY, code};
        Control found = {0};
        assert_true(control_by_name(control_name(key).text, &found));
        assert_true(control_equal(found, key));
    }
}

TEST(stored_names_are_read_in_any_letter_case)
{
    Control control = {0};
    assert_true(control_by_name("AXIS -LeftY", &control));
    assert_true(control_equal(control, (Control){CONTROL_PAD_AXIS_MINUS, PAD_LEFT_Y}));
    assert_false(control_by_name("mouse 0", &control));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_default_control_does_two_things_or_belongs_to_another_device),
        cmocka_unit_test(taking_another_actions_control_swaps_the_two),
        cmocka_unit_test(the_menu_buttons_and_another_devices_controls_cannot_be_bound),
        cmocka_unit_test(every_key_is_found_again_by_its_stored_name),
        cmocka_unit_test(stored_names_are_read_in_any_letter_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
