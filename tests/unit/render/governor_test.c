#include "client/render/governor.h"

#include "tests/support/check.h"

static void run(Governor *governor, int frames, float frame_s)
{
    for (int i = 0; i < frames; i++) {
        governor_note_frame(governor, frame_s);
    }
}

TEST(three_slow_seconds_give_up_high_quality_for_good)
{
    Governor governor = {0};
    run(&governor, 600, 1.0F / 60);
    run(&governor, 75, 1.0F / 25);
    assert_true(governor.gave_up);
    run(&governor, 600, 1.0F / 60);
    assert_true(governor.gave_up);
}

TEST(stalls_between_fast_frames_do_not)
{
    Governor governor = {0};
    for (int stall = 0; stall < 100; stall++) {
        run(&governor, 1, 5);
        run(&governor, 30, 1.0F / 60);
    }
    assert_false(governor.gave_up);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_slow_seconds_give_up_high_quality_for_good),
        cmocka_unit_test(stalls_between_fast_frames_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
