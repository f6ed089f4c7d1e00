/* Who is to blame for a step of a ramp. */
#include "server/soak/ramp.h"

#include "tests/support/check.h"

static StepOutcome judge(const char *invariant, uint64_t frame_us, uint64_t longest_us)
{
    Results *step = results_create(1);
    for (int i = 0; i < 1000; i++) {
        histogram_add(&step->frame_interval_us, i == 0 ? longest_us : frame_us);
    }
    if (invariant) {
        violations_add(&step->violations, invariant, 1, "broken");
    }
    StepOutcome outcome = ramp_judge_step(step);
    results_destroy(step);
    return outcome;
}

TEST(bots_that_kept_up_blame_the_server)
{
    assert_int_equal(judge(NULL, 16667, 50000), STEP_HELD);
    assert_int_equal(judge("tick_rate_missed", 16667, 50000), STEP_OVERLOADED);
}

TEST(starved_bots_neither_pass_nor_blame_the_server)
{
    assert_int_equal(judge(NULL, 25000, 50000), STEP_STARVED);
    assert_int_equal(judge("tick_rate_missed", 25000, 50000), STEP_STARVED);
    assert_int_equal(judge("bot_dropped", 16667, 2000000), STEP_STARVED);
}

TEST(no_load_excuses_a_crash_or_a_wrong_snapshot)
{
    assert_int_equal(judge("server_crashed", 16667, 50000), STEP_FAULTY);
    assert_int_equal(judge("snapshot_mismatch", 25000, 50000), STEP_FAULTY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_that_kept_up_blame_the_server),
        cmocka_unit_test(starved_bots_neither_pass_nor_blame_the_server),
        cmocka_unit_test(no_load_excuses_a_crash_or_a_wrong_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
