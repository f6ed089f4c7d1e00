/* A hidden page is sent a snapshot every quarter of a second. */
#include "tests/sim/net/rig/rig.h"

static float delay_after_sparse_snapshots_ms(bool is_hidden)
{
    const MatchOptions options = rig_options("empty:16");
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", PERFECT_LINK);
    rig_run(rig, SECONDS(4));
    session_set_hidden(guest->session, is_hidden);
    for (int i = 0; i < 20; i++) {
        guest_set_faults(guest, (Faults){.loss_percent = 100});
        rig_run(rig, 14);
        guest_set_faults(guest, PERFECT_LINK);
        rig_run(rig, 1);
    }
    session_set_hidden(guest->session, false);
    rig_run(rig, SECONDS(1));
    const float delay_ms = session_stats(guest->session).delay_ms;
    rig_destroy(rig);
    return delay_ms;
}

TEST(those_gaps_delay_the_picture_only_of_a_client_that_watched_them)
{
    assert_true(delay_after_sparse_snapshots_ms(true) < 2 * 1000.0F / TICK_HZ);
    assert_true(delay_after_sparse_snapshots_ms(false) > 10 * 1000.0F / TICK_HZ);
}

static float rewind_after_bursts_of_input_ms(bool is_hidden)
{
    const MatchOptions options = rig_options("empty:16");
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", PERFECT_LINK);
    rig_run(rig, SECONDS(4));
    session_set_hidden(guest->session, is_hidden);
    for (int i = 0; i < 30; i++) {
        guest->stalled = true;
        rig_run(rig, 9);
        guest->stalled = false;
        rig_run(rig, 1);
    }
    rig_run(rig, 2);
    session_set_hidden(guest->session, false);
    rig_run(rig, SECONDS(1));
    const float rewind_ms = session_stats(guest->session).rewind_ms;
    rig_destroy(rig);
    return rewind_ms;
}

TEST(running_only_when_woken_leaves_no_input_lag_once_the_page_shows)
{
    assert_true(rewind_after_bursts_of_input_ms(true) < 4 * 1000.0F / TICK_HZ);
    assert_true(rewind_after_bursts_of_input_ms(false) > 7 * 1000.0F / TICK_HZ);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_gaps_delay_the_picture_only_of_a_client_that_watched_them),
        cmocka_unit_test(running_only_when_woken_leaves_no_input_lag_once_the_page_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
