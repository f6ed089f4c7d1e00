#include "shared/base/text.h"

#include "shared/base/error.h"
#include "tests/support/check.h"

static void assert_cleans_to(const char *text, size_t capacity, const char *expected)
{
    char out[64];
    text_copy(out, capacity, text);
    assert_string_equal(out, expected);
}

TEST(clean_text_is_one_printable_line)
{
    assert_cleans_to("  Zoë\r\nsays\thi \n", 64, "Zoë  says hi");
    assert_cleans_to("\x1b[2Jgone\x7f\xc2\x9b", 64, "[2Jgone");
    const char right_to_left_override[] = {'a', '\xe2', '\x80', '\xae', 'b', '\0'};
    assert_cleans_to(right_to_left_override, 64, "ab");
}

TEST(malformed_bytes_become_question_marks)
{
    assert_cleans_to("x\xc0\x8ay", 64, "x??y");
    assert_cleans_to("\xed\xa0\x80", 64, "???");
    assert_cleans_to("\xf4\x90\x80\x80", 64, "????");
    assert_cleans_to("x\xe2\x82", 64, "x??");
}

TEST(long_text_is_cut_at_a_whole_character)
{
    assert_cleans_to("ab\xf0\x9f\x98\x80", 6, "ab");
    assert_cleans_to("ab\xf0\x9f\x98\x80", 7, "ab\xf0\x9f\x98\x80");
}

TEST(numbers_are_finite_decimals)
{
    double number = 0;
    assert_true(text_to_number(" -2.5e1 ", &number));
    assert_near(number, -25, 0);
    const char *refused[] = {"", " ", "nan", "inf", "1e999", "0x10", "1,5", "3 4", "5m"};
    for (size_t i = 0; i < sizeof refused / sizeof refused[0]; i++) {
        assert_false(text_to_number(refused[i], &number));
    }
}

TEST(distance_counts_edits)
{
    assert_int_equal(text_distance("kitten", "sitting"), 3);
    assert_int_equal(text_distance("PORT", "port"), 0);
    assert_int_equal(text_distance("", "map"), 3);
}

TEST(an_error_may_quote_itself)
{
    Error error;
    assert_false(error_set(&error, "bad\nvalue"));
    error_set(&error, "file:3: %s", error.text);
    assert_string_equal(error.text, "file:3: bad value");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clean_text_is_one_printable_line),
        cmocka_unit_test(malformed_bytes_become_question_marks),
        cmocka_unit_test(long_text_is_cut_at_a_whole_character),
        cmocka_unit_test(numbers_are_finite_decimals),
        cmocka_unit_test(distance_counts_edits),
        cmocka_unit_test(an_error_may_quote_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
