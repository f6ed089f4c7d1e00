#include "server/loop/cadence.h"

#include "tests/support/check.h"

#define MS UINT64_C(1000000)
#define SECOND (1000 * MS)

TEST(an_hour_of_late_wakings_is_exactly_216000_ticks)
{
    Cadence cadence = {.start_ns = 7 * SECOND};
    int ticks = 0;
    while (cadence_deadline_ns(cadence) < 3607 * SECOND) {
        assert_int_equal(cadence_advance(&cadence, cadence_deadline_ns(cadence) + ticks % 5 * MS),
                         0);
        ticks++;
    }
    assert_int_equal(ticks, 216000);
    assert_int_equal(cadence_deadline_ns(cadence), 3607 * SECOND);
}

static int ticks_due_at(Cadence *cadence, uint64_t now_ns, uint64_t *skipped)
{
    int ticks = 0;
    for (; cadence_deadline_ns(*cadence) <= now_ns; ticks++) {
        *skipped += cadence_advance(cadence, now_ns);
    }
    return ticks;
}

TEST(a_short_stall_is_made_up_in_full)
{
    Cadence cadence = {0};
    uint64_t skipped = 0;
    assert_int_equal(ticks_due_at(&cadence, 105 * MS, &skipped), 7);
    assert_int_equal(skipped, 0);
}

TEST(a_long_stall_is_dropped_and_counted)
{
    Cadence cadence = {0};
    uint64_t skipped = 0;
    const int ticks = ticks_due_at(&cadence, 10 * SECOND + MS, &skipped);
    assert_int_equal(ticks, 1 + CADENCE_CATCH_UP_TICKS);
    assert_int_equal(ticks + skipped, 601);
}

TEST(deadlines_are_exact_after_a_century)
{
    const uint64_t seconds = UINT64_C(100) * 365 * 86400;
    assert_int_equal(cadence_deadline_ns((Cadence){.beats = seconds * 60 + 30}),
                     seconds * SECOND + 500 * MS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_late_wakings_is_exactly_216000_ticks),
        cmocka_unit_test(a_short_stall_is_made_up_in_full),
        cmocka_unit_test(a_long_stall_is_dropped_and_counted),
        cmocka_unit_test(deadlines_are_exact_after_a_century),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
