/* The whole client in its menus, on a virtual clock. Its storage is never opened. */
#include <stdlib.h>

#include "client/app/rest.h"
#include "client/client.h"
#include "tests/support/check.h"
#include "tests/support/easel.h"

enum { HZ = 20 };

#define FRAMES_TO_REST ((int)(REST_AFTER_S * HZ))

typedef struct {
    Easel easel;
    ClientProgram *client;
    uint64_t now_ns;
} Menu;

/* Returns how many frames were drawn. */
static int run(Menu *menu, int frames, bool visible)
{
    int drawn = 0;
    for (int i = 0; i < frames; i++) {
        menu->now_ns += 1000000000 / HZ;
        drawn += client_frame(menu->client, menu->now_ns, visible);
    }
    SDL_RenderPresent(menu->easel.renderer);
    return drawn;
}

static int open_menu(void **state)
{
    static const LaunchOptions launch = {0};
    static Menu menu;
    menu = (Menu){.easel = easel_make(320, 180)};
    menu.client = client_create(&launch, menu.easel.canvas, 0);
    *state = &menu;
    return 0;
}

static int close_menu(void **state)
{
    Menu *menu = *state;
    client_destroy(menu->client);
    easel_release(&menu->easel);
    return 0;
}

static void come_to_rest(Menu *menu)
{
    assert_in_range(run(menu, 10 * HZ, true), FRAMES_TO_REST - 1, FRAMES_TO_REST + 2);
    assert_false(client_wants_frame(menu->client));
}

static void a_menu_left_alone_is_not_drawn(void **state)
{
    come_to_rest(*state);
    assert_int_equal(run(*state, 600 * HZ, true), 0);
}

static void a_key_is_answered_on_the_next_frame(void **state)
{
    Menu *menu = *state;
    come_to_rest(menu);
    const double ink_before = easel_ink(&menu->easel);
    client_handle_event(menu->client,
                        &(PlatformEvent){PLATFORM_KEY, KEY_DOWN, KEY_DOWN, .down = true});
    assert_true(client_wants_frame(menu->client));
    assert_int_equal(run(menu, 1, true), 1);
    assert_true(easel_ink(&menu->easel) != ink_before);
    come_to_rest(menu);
}

static void a_drifting_stick_does_not_wake_it_and_a_held_one_keeps_it_awake(void **state)
{
    Menu *menu = *state;
    come_to_rest(menu);
    client_handle_event(menu->client,
                        &(PlatformEvent){PLATFORM_PAD_AXIS, PAD_LEFT_Y, .tilt = 0.1F});
    assert_int_equal(run(menu, HZ, true), 0);
    client_handle_event(menu->client, &(PlatformEvent){PLATFORM_PAD_AXIS, PAD_LEFT_Y, .tilt = 1});
    assert_int_equal(run(menu, 2 * FRAMES_TO_REST, true), 2 * FRAMES_TO_REST);
}

static void a_window_that_shows_again_is_drawn(void **state)
{
    Menu *menu = *state;
    assert_int_equal(run(menu, 10 * HZ, false), 0);
    assert_true(client_wants_frame(menu->client));
    assert_int_equal(run(menu, HZ, true), 1);
    assert_true(easel_ink(&menu->easel) > 1000);
    client_handle_event(menu->client, &(PlatformEvent){.kind = PLATFORM_EXPOSED});
    come_to_rest(menu);
}

static void the_music_is_composed_only_while_the_window_shows(void **state)
{
    Menu *menu = *state;
    run(menu, 60 * HZ, false);
    assert_int_equal(run(menu, 1, true), 1);
    assert_true(client_wants_frame(menu->client));
    assert_int_equal(run(menu, 10 * HZ, true), 0);
    assert_false(client_wants_frame(menu->client));
}

int main(void)
{
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_menu_left_alone_is_not_drawn, open_menu, close_menu),
        cmocka_unit_test_setup_teardown(a_key_is_answered_on_the_next_frame, open_menu, close_menu),
        cmocka_unit_test_setup_teardown(
            a_drifting_stick_does_not_wake_it_and_a_held_one_keeps_it_awake, open_menu, close_menu),
        cmocka_unit_test_setup_teardown(a_window_that_shows_again_is_drawn, open_menu, close_menu),
        cmocka_unit_test_setup_teardown(the_music_is_composed_only_while_the_window_shows,
                                        open_menu, close_menu),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    return failures;
}
