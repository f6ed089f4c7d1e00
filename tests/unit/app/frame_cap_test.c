#include "client/platform/sdl/frame_cap.h"

#include "tests/support/check.h"

#define MS UINT64_C(1000000)

/* Frames that each take `work_ns`, for ten seconds. */
static int count_frames(FrameCap *cap, uint64_t start_ns, uint64_t work_ns, int refresh_hz)
{
    int frames = 0;
    for (uint64_t now_ns = start_ns; now_ns < start_ns + 10000 * MS; frames++) {
        now_ns += work_ns;
        now_ns += frame_cap_wait_ms(cap, now_ns, refresh_hz) * MS;
    }
    return frames;
}

TEST(with_no_vsync_the_rate_is_just_over_the_displays)
{
    assert_in_range(count_frames(&(FrameCap){0}, 1000 * MS, MS / 2, 60), 600, 615);
    assert_in_range(count_frames(&(FrameCap){0}, 1000 * MS, MS / 2, 240), 2400, 2415);
}

TEST(a_real_vsync_at_59_94_hz_is_never_made_to_wait)
{
    FrameCap cap = {0};
    for (uint64_t frame = 100; frame < 10000; frame++) {
        assert_int_equal(frame_cap_wait_ms(&cap, frame * 16683350, 59), 0);
    }
}

TEST(a_stall_is_not_made_up_for_with_a_burst)
{
    FrameCap cap = {0};
    count_frames(&cap, 1000 * MS, MS, 60);
    assert_in_range(count_frames(&cap, 60000 * MS, MS, 60), 600, 615);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_vsync_the_rate_is_just_over_the_displays),
        cmocka_unit_test(a_real_vsync_at_59_94_hz_is_never_made_to_wait),
        cmocka_unit_test(a_stall_is_not_made_up_for_with_a_burst),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
