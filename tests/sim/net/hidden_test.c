/* A hidden page is sent a snapshot every quarter of a second. */
#include "tests/sim/net/rig/rig.h"

static void get_sparse_snapshots(Rig *rig, Guest *guest)
{
    for (int i = 0; i < 20; i++) {
        guest_set_faults(guest, (Faults){.loss_percent = 100});
        rig_run(rig, 14);
        guest_set_faults(guest, PERFECT_LINK);
        rig_run(rig, 1);
    }
}

static void run_in_bursts(Rig *rig, Guest *guest)
{
    for (int i = 0; i < 30; i++) {
        guest->stalled = true;
        rig_run(rig, 9);
        guest->stalled = false;
        rig_run(rig, 1);
    }
    rig_run(rig, 2);
}

static SessionStats a_second_after(void (*spell)(Rig *, Guest *), bool is_hidden)
{
    const MatchOptions options = rig_options("empty:16");
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", PERFECT_LINK);
    rig_run(rig, SECONDS(4));
    session_set_hidden(guest->session, is_hidden);
    spell(rig, guest);
    session_set_hidden(guest->session, false);
    rig_run(rig, SECONDS(1));
    const SessionStats stats = session_stats(guest->session);
    rig_destroy(rig);
    return stats;
}

TEST(those_gaps_delay_the_picture_only_of_a_client_that_watched_them)
{
    assert_true(a_second_after(get_sparse_snapshots, true).delay_ms < 2 * 1000.0F / TICK_HZ);
    assert_true(a_second_after(get_sparse_snapshots, false).delay_ms > 10 * 1000.0F / TICK_HZ);
}

TEST(running_only_when_woken_leaves_no_input_lag_once_the_page_shows)
{
    assert_true(a_second_after(run_in_bursts, true).rewind_ms < 4 * 1000.0F / TICK_HZ);
    assert_true(a_second_after(run_in_bursts, false).rewind_ms > 7 * 1000.0F / TICK_HZ);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_gaps_delay_the_picture_only_of_a_client_that_watched_them),
        cmocka_unit_test(running_only_when_woken_leaves_no_input_lag_once_the_page_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
