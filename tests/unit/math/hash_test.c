#include "shared/math/hash.h"

#include "tests/support/check.h"

TEST(every_bit_counts)
{
    uint8_t bytes[21] = {0};
    uint64_t plain = hash_bytes(HASH_START, bytes, sizeof bytes);
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] = (uint8_t)(1 << bit % 8);
        int changed = __builtin_popcountll(plain ^ hash_bytes(HASH_START, bytes, sizeof bytes));
        assert_in_range(changed, 14, 50);
        bytes[bit / 8] = 0;
    }
}

TEST(length_and_order_count)
{
    uint8_t zeroes[17] = {0};
    for (size_t size = 1; size <= sizeof zeroes; size++) {
        assert_true(hash_bytes(HASH_START, zeroes, size) !=
                    hash_bytes(HASH_START, zeroes, size - 1));
    }
    assert_true(hash_float(hash_float(HASH_START, 1), 2) !=
                hash_float(hash_float(HASH_START, 2), 1));
    assert_true(hash_double(HASH_START, 1) != hash_double(HASH_START, 1 + 1e-15));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bit_counts),
        cmocka_unit_test(length_and_order_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
