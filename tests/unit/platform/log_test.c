#include "shared/platform/log.h"

#include <string.h>

#include "tests/support/check.h"

static char last[LOG_LINE_BYTES + 1];

static void keep(void *context, const char *line, size_t length)
{
    (void)context;
    memcpy(last, line, length);
    last[length] = '\0';
}

TEST(one_event_is_one_line_whatever_it_quotes)
{
    log_warning("%s joined", "Eve\nerror: \xC0\x8A\x1B[2J");
    assert_string_equal(last, "example: warning: Eve error: ??[2J joined\n");
}

TEST(a_long_event_is_cut_and_still_ends_its_line)
{
    log_error("a%*sz", 2 * LOG_LINE_BYTES, "");
    assert_string_equal(last, "example: error: a\n");
}

int main(void)
{
    log_set_program("example");
    log_set_sink(keep, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_event_is_one_line_whatever_it_quotes),
        cmocka_unit_test(a_long_event_is_cut_and_still_ends_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
