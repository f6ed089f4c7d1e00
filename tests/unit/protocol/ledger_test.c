#include "protocol/snapshot/ledger.h"
#include "protocol/snapshot/snapshot.h"
#include "tests/support/check.h"

/* Opens the pages of `ticks` more ticks. On every `period`th, the client acknowledges the snapshot
 * of `delay` ticks before. Returns the newest tick. */
static Tick run(Ledger *ledger, Tick tick, int ticks, int delay, int period)
{
    for (int i = 1; i <= ticks; i++) {
        ledger_open(ledger, ++tick);
        if (period > 0 && i % period == 0) {
            ledger_acknowledge(ledger, tick - (Tick)delay);
        }
    }
    return tick;
}

TEST(a_silent_client_costs_8_pages_beyond_those_in_flight)
{
    enum { DELAY = 30 };
    Ledger ledger = {0};
    Tick tick = run(&ledger, 1000, 100, DELAY, 1);
    assert_int_equal(ledger.count, 1 + DELAY);
    run(&ledger, tick, 60, 0, 0);
    assert_int_equal(ledger.count, 1 + DELAY + 8);
    assert_int_equal(ledger_base(&ledger)->tick, tick - DELAY);
    ledger_release(&ledger);
}

TEST(so_does_one_that_hears_nothing_and_repeats_itself)
{
    Ledger ledger = {0};
    Tick heard = run(&ledger, 1000, 10, 0, 1);
    for (Tick tick = heard + 1; tick < heard + 300; tick++) {
        ledger_open(&ledger, tick);
        ledger_acknowledge(&ledger, heard);
        assert_true(ledger.count <= 1 + 8);
    }
    ledger_release(&ledger);
}

TEST(a_round_trip_after_a_stall_the_base_is_as_fresh_as_before)
{
    for (int delay = 0; delay <= 40; delay += 5) {
        for (int stall = 1; stall < 300; stall += 7) {
            Ledger ledger = {0};
            Tick tick = run(&ledger, 1000, 100, delay, 1);
            tick = run(&ledger, tick, stall, 0, 0);
            tick = run(&ledger, tick, delay + 1, delay, 1);
            assert_non_null(ledger_base(&ledger));
            assert_int_equal(ledger_base(&ledger)->tick, tick - (Tick)delay);
            ledger_release(&ledger);
        }
    }
}

TEST(a_client_that_answers_seldom_never_loses_its_base)
{
    for (int delay = 0; delay <= 30; delay++) {
        for (int period = 1; period <= 30; period++) {
            Ledger ledger = {0};
            Tick tick = run(&ledger, 1000, 100, delay, 1);
            for (int i = 0; i < 3 * SNAPSHOT_BASE_AGE_LIMIT; i += period) {
                tick = run(&ledger, tick, period - 1, 0, 0);
                assert_non_null(ledger_base(&ledger));
                tick = run(&ledger, tick, 1, delay, 1);
            }
            ledger_release(&ledger);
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
