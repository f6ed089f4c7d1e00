#include "shared/platform/child.h"

#include <stdlib.h>

#include <uv.h>

#include "shared/base/text.h"
#include "tests/support/check.h"

enum { SEEN_BYTES = 32 };

static void keep_line(void *seen, const char *line)
{
    text_copy(seen, SEEN_BYTES, line);
}

static void assert_child_sees(const char *variable, const char *expected)
{
    char seen[SEEN_BYTES] = "";
    const char *const arguments[] = {"printenv", "SIGHTLINE_PASSWORD", NULL};
    Error error;
    const ChildOptions options = {arguments, keep_line, keep_line, seen, .variable = variable};
    Child *child = child_start(&options, &error);
    assert_non_null(child);
    while (!child_has_ended(child)) {
        child_poll(child);
        uv_sleep(1);
    }
    child_destroy(child);
    assert_string_equal(seen, expected);
}

TEST(a_variable_for_one_child_leaves_the_users_own_for_the_next)
{
    assert_int_equal(setenv("SIGHTLINE_PASSWORD", "barley", 1), 0);
    assert_child_sees("SIGHTLINE_PASSWORD=sesame", "sesame");
    assert_child_sees(NULL, "barley");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variable_for_one_child_leaves_the_users_own_for_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
