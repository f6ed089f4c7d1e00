/* What counts as a regression. */
#include "server/soak/comparison.h"

#include <math.h>

#include "server/soak/report.h"
#include "tests/support/check.h"

/* A tick of `scale` times 100 us, in ten windows that grow busier, and stray by turns up and down
 * by the factor e to the `wobble`. */
static json_t *run_of(double scale, double wobble)
{
    json_t *windows = json_array();
    for (int i = 0; i < 10; i++) {
        json_array_append_new(
            windows, json_pack("[f]", scale * (55 + 10 * i) * exp(i % 2 ? wobble : -wobble)));
    }
    return json_pack("{s{sf}s{so}}", "tick_us", "p50", 100 * scale, "raw", "windows", windows);
}

static void expect(double scale, double wobble, const char *verdict)
{
    json_t *base = run_of(1, 0);
    json_t *now = run_of(scale, wobble);
    json_t *rows = comparison_make(base, now);
    const json_t *row = json_array_get(rows, 0);
    assert_int_equal(json_array_size(rows), 1);
    assert_string_equal(report_string(row, "verdict"), verdict);
    assert_true(fabs(report_number(row, "change_percent") - 100 * (scale - 1)) < 1e-6);
    assert_true(fabs(report_number(row, "noise_percent") - 3 * 1.4826 * 100 * wobble / sqrt(10)) <
                1e-6);
    json_decref(rows);
    json_decref(now);
    json_decref(base);
}

TEST(a_slowdown_beyond_the_noise_is_a_regression)
{
    expect(1.3, 0, "worse");
    expect(1.3, 0.2, "worse");
}

TEST(a_slowdown_within_the_noise_is_unclear)
{
    expect(1.3, 0.22, "unclear");
}

TEST(a_small_change_or_a_gain_is_no_regression)
{
    expect(1.14, 0, "same");
    expect(0.7, 0, "better");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slowdown_beyond_the_noise_is_a_regression),
        cmocka_unit_test(a_slowdown_within_the_noise_is_unclear),
        cmocka_unit_test(a_small_change_or_a_gain_is_no_regression),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
