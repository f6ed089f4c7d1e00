/* The search for a small failing run, against bugs whose smallest run is known. */
#include "server/soak/shrinker.h"

#include "server/soak/report.h"
#include "shared/base/memory.h"
#include "tests/support/check.h"

/* It needs three bots and loss. Seed 1 shows it after 500 s, every seventh after 7 s, others never.
 */
static TrialOutcome planted_bug(const Scenario *scenario, const Trial *trial)
{
    uint64_t ticks = (scenario->seed == 1       ? 500
                      : scenario->seed % 7 == 0 ? 7
                                                : 9999) *
                     (uint64_t)TICK_HZ;
    assert_string_equal(trial->invariant, "planted");
    return (TrialOutcome){scenario->bots >= 3 && scenario->faults.loss_percent > 0 &&
                              ticks <= scenario->ticks,
                          ticks, ticks};
}

static TrialOutcome no_bug(const Scenario *scenario, const Trial *trial)
{
    (void)scenario;
    (void)trial;
    return (TrialOutcome){0};
}

static Results *shrink(TrialRunner *run)
{
    const char *words[] = {"sightline-soak", "--virtual",  "--bots=32", "--duration=10m",
                           "--loss=5",       "--jitter=9", "--churn",   "--max=kills=1"};
    SoakSettings settings;
    assert_int_equal(command_line_parse(&settings, COUNT_OF(words), (char **)words),
                     PROGRAM_CONTINUE);
    Results *results = results_create(1);
    violations_add(&results->violations, "limit_exceeded", 0, "not what repeats");
    violations_add(&results->violations, "planted", 1, "what repeats");
    shrinker_run(&settings, run, NULL, results);
    return results;
}

TEST(it_keeps_only_what_the_bug_needs)
{
    Results *results = shrink(planted_bug);
    assert_string_equal(report_string(results->sections, "shrunk.repeat"),
                        "sightline-soak --seed 7 --bots 3 --duration 9s --virtual --loss 5");
    results_destroy(results);
}

TEST(a_failure_that_does_not_repeat_is_not_called_shrunk)
{
    Results *results = shrink(no_bug);
    assert_null(report_find(results->sections, "shrunk"));
    assert_string_equal(json_string_value(json_array_get(results->skipped, 0)),
                        "shrinking: the failure did not repeat");
    results_destroy(results);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_only_what_the_bug_needs),
        cmocka_unit_test(a_failure_that_does_not_repeat_is_not_called_shrunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
