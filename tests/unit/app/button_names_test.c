#include "client/app/button_names.h"

#include <SDL.h>

#include "tests/support/check.h"

static HudButtons names_for(const Bindings *bindings, Scheme scheme)
{
    SDL_SetHintWithPriority("SDL_VIDEODRIVER", "dummy", SDL_HINT_OVERRIDE);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    HudButtons names = button_names(bindings, scheme);
    SDL_Quit();
    return names;
}

TEST(each_device_has_its_own_names)
{
    Bindings bindings = bindings_defaults();
    HudButtons mouse = names_for(&bindings, SCHEME_MOUSE);
    assert_string_equal(mouse.move, "WASD");
    assert_string_equal(mouse.elevation, "Wheel");
    assert_string_equal(mouse.force, "Z/X");
    assert_string_equal(names_for(&bindings, SCHEME_CLASSIC).move, "Arrows");
    HudButtons pad = names_for(&bindings, SCHEME_GAMEPAD);
    assert_string_equal(pad.move, "Left stick");
    assert_string_equal(pad.elevation, "D-pad up/down");
    assert_string_equal(pad.weapons[WEAPON_BLASTER], "RT");
}

TEST(names_follow_a_rebinding)
{
    Bindings bindings = bindings_defaults();
    bindings_assign(&bindings, SCHEME_MOUSE, ACTION_MOVE_UP, (Control){CONTROL_KEY, KEY_SPACE});
    assert_string_equal(names_for(&bindings, SCHEME_MOUSE).move, "Space/A/S/D");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_device_has_its_own_names),
        cmocka_unit_test(names_follow_a_rebinding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
