#include "shared/platform/help.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "tests/support/check.h"

static const Option options[] = {
    {.type = OPTION_HEADING, .help = "Hosting"},
    {"max-clients", OPTION_INTEGER, .value_name = "N", .help = ".5 of a back\\slash"},
};

static const Program program = {
    .name = "example",
    .usage = "[OPTION]...",
    .summary = "show a page",
    .notes = "One.\n\n'Two'.",
    .options = options,
    .option_count = COUNT_OF(options),
};

static void assert_manual_has(const char *expected)
{
    char *page;
    size_t size;
    FILE *out = open_memstream(&page, &size);
    help_print_manual(&program, out);
    assert_int_equal(fclose(out), 0);
    assert_non_null(strstr(page, expected));
    free(page);
}

TEST(the_manual_has_the_usual_sections)
{
    assert_manual_has(".SH NAME\nexample \\- show a page\n");
    assert_manual_has(".SH SYNOPSIS\n.B example\n[OPTION]...\n");
    assert_manual_has(".SS Hosting\n.TP\n.B \\-\\-max\\-clients N\n");
}

TEST(text_is_never_taken_for_a_request_or_an_escape)
{
    assert_manual_has("\n\\&.5 of a back\\eslash\n");
    assert_manual_has(".SH NOTES\nOne.\n.PP\n\\&'Two'.\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_has_the_usual_sections),
        cmocka_unit_test(text_is_never_taken_for_a_request_or_an_escape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
