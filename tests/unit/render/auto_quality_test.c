#include "client/render/auto_quality.h"

#include "tests/support/check.h"

static void run(AutoQuality *quality, int frames, float frame_s)
{
    for (int i = 0; i < frames; i++) {
        auto_quality_note_frame(quality, frame_s);
    }
}

TEST(three_slow_seconds_give_up_high_quality_for_good)
{
    AutoQuality quality = {0};
    run(&quality, 600, 1.0F / 60);
    run(&quality, 75, 1.0F / 25);
    assert_true(quality.gave_up);
    run(&quality, 600, 1.0F / 60);
    assert_true(quality.gave_up);
}

TEST(stalls_between_fast_frames_do_not)
{
    AutoQuality quality = {0};
    for (int stall = 0; stall < 100; stall++) {
        run(&quality, 1, 5);
        run(&quality, 30, 1.0F / 60);
    }
    assert_false(quality.gave_up);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_slow_seconds_give_up_high_quality_for_good),
        cmocka_unit_test(stalls_between_fast_frames_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
