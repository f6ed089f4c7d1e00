#include "shared/platform/histogram.h"

#include "tests/support/check.h"

TEST(small_samples_are_exact)
{
    Histogram histogram = {0};
    assert_int_equal(histogram_quantile(&histogram, 0.5), 0);
    for (int sample = 100; sample >= 1; sample--) {
        histogram_add(&histogram, sample);
    }
    assert_int_equal(histogram_quantile(&histogram, 0.5), 50);
    assert_int_equal(histogram_quantile(&histogram, 0.99), 99);
    assert_int_equal(histogram_quantile(&histogram, 1), 100);
    assert_int_equal(histogram_count_up_to(&histogram, 30), 30);
    assert_int_equal(histogram.sum, 5050);
}

TEST(a_quantile_is_never_low_and_at_most_a_64th_high)
{
    for (uint64_t sample = 1; sample < UINT32_MAX; sample += sample / 7 + 1) {
        Histogram histogram = {0};
        histogram_add(&histogram, sample);
        assert_int_equal(histogram_quantile(&histogram, 0.5), sample);
        histogram_add(&histogram, UINT64_MAX / 2);
        assert_in_range(histogram_quantile(&histogram, 0.5), sample, sample + sample / 64);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_samples_are_exact),
        cmocka_unit_test(a_quantile_is_never_low_and_at_most_a_64th_high),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
