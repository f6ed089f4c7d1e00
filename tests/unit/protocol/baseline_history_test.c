#include "protocol/snapshot/baseline_history.h"
#include "protocol/snapshot/snapshot.h"
#include "tests/support/check.h"

/* Opens the pages of `ticks` more ticks. On every `period`th, the client acknowledges the snapshot
 * of `delay` ticks before. Returns the newest tick. */
static Tick run(BaselineHistory *baselines, Tick tick, int ticks, int delay, int period)
{
    for (int i = 1; i <= ticks; i++) {
        baseline_history_open(baselines, ++tick);
        if (period > 0 && i % period == 0) {
            baseline_history_acknowledge(baselines, tick - (Tick)delay);
        }
    }
    return tick;
}

TEST(a_silent_client_costs_8_pages_beyond_those_in_flight)
{
    enum { DELAY = 30 };
    BaselineHistory baselines = {0};
    Tick tick = run(&baselines, 1000, 100, DELAY, 1);
    assert_int_equal(baselines.count, 1 + DELAY);
    run(&baselines, tick, 60, 0, 0);
    assert_int_equal(baselines.count, 1 + DELAY + 8);
    assert_int_equal(baseline_history_base(&baselines)->tick, tick - DELAY);
    baseline_history_release(&baselines);
}

TEST(so_does_one_that_hears_nothing_and_repeats_itself)
{
    BaselineHistory baselines = {0};
    Tick heard = run(&baselines, 1000, 10, 0, 1);
    for (Tick tick = heard + 1; tick < heard + 300; tick++) {
        baseline_history_open(&baselines, tick);
        baseline_history_acknowledge(&baselines, heard);
        assert_true(baselines.count <= 1 + 8);
    }
    baseline_history_release(&baselines);
}

TEST(a_round_trip_after_a_stall_the_base_is_as_fresh_as_before)
{
    for (int delay = 0; delay <= 40; delay += 5) {
        for (int stall = 1; stall < 300; stall += 7) {
            BaselineHistory baselines = {0};
            Tick tick = run(&baselines, 1000, 100, delay, 1);
            tick = run(&baselines, tick, stall, 0, 0);
            tick = run(&baselines, tick, delay + 1, delay, 1);
            assert_non_null(baseline_history_base(&baselines));
            assert_int_equal(baseline_history_base(&baselines)->tick, tick - (Tick)delay);
            baseline_history_release(&baselines);
        }
    }
}

TEST(a_client_that_answers_seldom_never_loses_its_base)
{
    for (int delay = 0; delay <= 30; delay++) {
        for (int period = 1; period <= 30; period++) {
            BaselineHistory baselines = {0};
            Tick tick = run(&baselines, 1000, 100, delay, 1);
            for (int i = 0; i < 3 * SNAPSHOT_BASE_AGE_LIMIT; i += period) {
                tick = run(&baselines, tick, period - 1, 0, 0);
                assert_non_null(baseline_history_base(&baselines));
                tick = run(&baselines, tick, 1, delay, 1);
            }
            baseline_history_release(&baselines);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_silent_client_costs_8_pages_beyond_those_in_flight),
        cmocka_unit_test(so_does_one_that_hears_nothing_and_repeats_itself),
        cmocka_unit_test(a_round_trip_after_a_stall_the_base_is_as_fresh_as_before),
        cmocka_unit_test(a_client_that_answers_seldom_never_loses_its_base),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
