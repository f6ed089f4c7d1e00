
#include "client/app/host_controls.h"
#include "tests/support/check.h"

TEST(the_menu_pauses_once_and_resumes_once)
{
    Pause pause = PAUSE_NOT_THE_MENUS;
    assert_null(pause_follow_menu(&pause, false, false));
    assert_string_equal(pause_follow_menu(&pause, true, false), "pause");
    assert_null(pause_follow_menu(&pause, true, false));
    assert_null(pause_follow_menu(&pause, true, true));
    assert_string_equal(pause_follow_menu(&pause, false, true), "resume");
    assert_null(pause_follow_menu(&pause, false, true));
    assert_false(pause_is_on_purpose(pause, true));
    assert_null(pause_follow_menu(&pause, false, false));
    assert_true(pause_is_on_purpose(pause, true));
}

TEST(a_menu_that_reopens_before_the_server_answers_pauses_again)
{
    Pause pause = PAUSE_HELD_BY_MENU;
    assert_string_equal(pause_follow_menu(&pause, false, true), "resume");
    assert_string_equal(pause_follow_menu(&pause, true, true), "pause");
}

TEST(a_pause_on_purpose_outlasts_the_menu)
{
    Pause pause = PAUSE_HELD_BY_MENU;
    assert_string_equal(pause_switch(&pause, true), "pause");
    assert_null(pause_follow_menu(&pause, true, true));
    assert_null(pause_follow_menu(&pause, false, true));
    assert_true(pause_is_on_purpose(pause, true));
}

TEST(switching_it_off_resumes_only_once_the_host_is_not_alone_in_the_menu)
{
    Pause pause = PAUSE_NOT_THE_MENUS;
    assert_null(pause_switch(&pause, false));
    assert_null(pause_follow_menu(&pause, true, true));
    assert_string_equal(pause_follow_menu(&pause, false, true), "resume");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_menu_pauses_once_and_resumes_once),
        cmocka_unit_test(a_menu_that_reopens_before_the_server_answers_pauses_again),
        cmocka_unit_test(a_pause_on_purpose_outlasts_the_menu),
        cmocka_unit_test(switching_it_off_resumes_only_once_the_host_is_not_alone_in_the_menu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
