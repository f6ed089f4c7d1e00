#include "server/loop/overload.h"

#include "tests/support/check.h"

TEST(a_server_that_keeps_up_says_nothing)
{
    Overload overload = {0};
    Shortfall report;
    for (int tick = 0; tick < 3600; tick++) {
        assert_false(overload_note(&overload, 0, &report));
    }
}

TEST(half_speed_is_reported_after_a_second_and_then_every_ten)
{
    Overload overload = {0};
    for (int due = 2; due <= 3600; due += 2) {
        Shortfall report;
        const bool reported = overload_note(&overload, 1, &report);
        assert_int_equal(reported, due % 600 == 60);
        if (reported) {
            assert_int_equal(report.due_ticks, due == 60 ? 60 : 600);
            assert_int_equal(report.skipped_ticks, report.due_ticks / 2);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_that_keeps_up_says_nothing),
        cmocka_unit_test(half_speed_is_reported_after_a_second_and_then_every_ten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
