#include "protocol/messages/bits.h"

#include "protocol/messages/short_tick.h"
#include "shared/math/rng.h"
#include "tests/support/check.h"

TEST(bits_fill_each_byte_from_the_lowest)
{
    uint8_t bytes[3];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    bits_write(&writer, 0x5, 3);
    bits_write(&writer, 0xABC, 12);
    assert_int_equal(bits_written_bytes(&writer), 2);
    assert_int_equal(bytes[0] | bytes[1] << 8, 0xABC << 3 | 0x5);
}

TEST(a_golomb_code_is_zeros_then_a_one_then_the_rest)
{
    /* 9 + 2^1 is binary 1011: two zeros, the leading one, and then 011 lowest bit first. */
    uint8_t bytes[1];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    bits_write_unsigned(&writer, 9, 1);
    assert_int_equal(writer.bit_count, 6);
    assert_int_equal(bytes[0], 3 << 3 | 1 << 2);
}

TEST(numbers_of_every_size_come_back)
{
    Rng rng = rng_make(1);
    for (int round = 0; round < 20000; round++) {
        int order = rng_below(&rng, 21);
        int width = rng_below(&rng, 33);
        uint32_t value = round % 7 == 0 ? UINT32_MAX : (uint32_t)(rng_next(&rng) >> 32 >> width);
        uint8_t bytes[32];
        BitWriter writer = bit_writer(bytes, sizeof bytes);
        bits_write(&writer, value, width);
        bits_write_unsigned(&writer, value, order);
        bits_write_signed(&writer, (int32_t)value, order);

        BitReader reader = bit_reader(bytes, bits_written_bytes(&writer));
        assert_int_equal(bits_read(&reader, width), value & ((UINT64_C(1) << width) - 1));
        assert_int_equal(bits_read_unsigned(&reader, order), value);
        assert_int_equal(bits_read_signed(&reader, order), (int32_t)value);
        assert_false(reader.failed || writer.failed);
    }
}

TEST(any_mix_of_widths_runs_and_rewinds_gives_the_bits_in_order)
{
    enum { BYTES = 41 };
    Rng rng = rng_make(2);
    for (int round = 0; round < 2000; round++) {
        uint8_t bytes[BYTES];
        bool expected[BYTES * 8];
        memset(bytes, 0xFF, sizeof bytes);
        BitWriter writer = bit_writer(bytes, sizeof bytes);
        size_t count = 0;
        for (int width = 0; count + (size_t)width <= sizeof expected;
             width = rng_below(&rng, BITS_AT_ONCE_MAX + 1)) {
            uint64_t value = rng_next(&rng);
            uint8_t run[8];
            for (int i = 0; i < 8; i++) {
                run[i] = (uint8_t)(value >> 8 * i);
            }
            width % 2 == 0 ? bits_write(&writer, value, width)
                           : bits_write_run(&writer, run, (size_t)width);
            for (int i = 0; i < width; i++) {
                expected[count++] = (value >> i & 1) != 0;
            }
            if (rng_chance(&rng, 0.1F)) {
                count -= (size_t)rng_below(&rng, width + 1);
                bits_rewind(&writer, count);
            }
        }
        assert_true(!writer.failed && writer.bit_count == count);
        for (size_t i = 0; i < bits_written_bytes(&writer) * 8; i++) {
            assert_int_equal(bytes[i / 8] >> i % 8 & 1, i < count && expected[i]);
        }
    }
}

TEST(running_off_the_end_fails_for_good)
{
    uint8_t bytes[2] = {0xFF, 0x55};
    BitReader reader = bit_reader(bytes, 1);
    assert_int_equal(bits_read(&reader, 9), 0);
    assert_int_equal(bits_read(&reader, 1), 0);
    assert_null(bits_read_bytes(&reader, 0));

    BitWriter writer = bit_writer(bytes, 1);
    bits_write(&writer, 0, 9);
    bits_write(&writer, 0, 1);
    assert_true(writer.failed);
    assert_int_equal(bytes[1], 0x55);
}

TEST(an_endless_run_of_zeros_is_no_number)
{
    uint8_t zeros[64] = {0};
    BitReader reader = bit_reader(zeros, sizeof zeros);
    bits_read_unsigned(&reader, 0);
    assert_true(reader.failed);
    assert_true(reader.bit_position < 40);
}

TEST(rewinding_leaves_no_trace)
{
    uint8_t bytes[1];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    bits_write(&writer, 0x7F, 7);
    bits_write(&writer, 0x7F, 7);
    bits_rewind(&writer, 2);
    bits_write(&writer, 0, 3);
    assert_false(writer.failed);
    assert_int_equal(bytes[0], 3);
}

TEST(a_short_tick_widens_across_a_wrap)
{
    assert_int_equal(short_tick_widen(2, 0xFFFFFFFE), UINT64_C(0x100000002));
    assert_int_equal(short_tick_widen(0xFFFE, UINT64_C(0x100000002)), 0xFFFFFFFE);
    assert_int_equal(short_tick_widen(0xFFFE, 2), 0xFFFE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bits_fill_each_byte_from_the_lowest),
        cmocka_unit_test(a_golomb_code_is_zeros_then_a_one_then_the_rest),
        cmocka_unit_test(numbers_of_every_size_come_back),
        cmocka_unit_test(any_mix_of_widths_runs_and_rewinds_gives_the_bits_in_order),
        cmocka_unit_test(running_off_the_end_fails_for_good),
        cmocka_unit_test(an_endless_run_of_zeros_is_no_number),
        cmocka_unit_test(rewinding_leaves_no_trace),
        cmocka_unit_test(a_short_tick_widens_across_a_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
