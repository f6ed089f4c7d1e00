/* What a long or noisy run keeps in its fixed memory. */
#include "server/soak/results.h"

#include <stdlib.h>

#include "tests/support/check.h"

TEST(a_flood_of_one_violation_hides_no_other)
{
    Results *results = results_create(1);
    for (Tick tick = 0; tick < 1000; tick++) {
        violations_add(&results->violations, "common", tick, "again");
    }
    violations_add(&results->violations, "rare", 1000, "once\nonly");
    assert_int_equal(results->violations.total, 1001);
    assert_string_equal(results->violations.kept[VIOLATIONS_KEPT_ALIKE].detail, "once only");
    free(results);
}

TEST(a_long_series_keeps_even_samples_to_its_end)
{
    static TimeSeries series;
    for (int second = 0; second <= 3600; second++) {
        if (time_series_is_due(&series, second)) {
            time_series_add(&series, (TimeSample){.game_s = second});
        }
    }
    assert_int_equal(series.count, 3600 / 16);
    for (int i = 0; i < series.count; i++) {
        assert_near(series.samples[i].game_s, 16 * (i + 1), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flood_of_one_violation_hides_no_other),
        cmocka_unit_test(a_long_series_keeps_even_samples_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
