#include "shared/platform/program.h"

#include <stdio.h>
#include <string.h>

#include "shared/base/memory.h"
#include "tests/support/check.h"

typedef struct {
    bool paused;
    int max_clients;
    uint64_t seed;
    double loss;
    double duration_s;
    const char *name;
    OptionList tune;
} Settings;

#define AT(member) .offset = offsetof(Settings, member)

static const Option options[] = {
    {.type = OPTION_HEADING, .help = "All"},
    {"paused", OPTION_SWITCH, AT(paused)},
    {"max-clients", OPTION_INTEGER, AT(max_clients), "N", .least = 1, .most = 1024},
    {"seed", OPTION_UINT64, AT(seed), "N"},
    {"loss", OPTION_NUMBER, AT(loss), "PERCENT", .most = 100},
    {"duration", OPTION_DURATION, AT(duration_s), "D", .most = 86400},
    {"name", OPTION_TEXT, AT(name), "TEXT", .most = 8},
    {"tune", OPTION_LIST, AT(tune), "KEY=VALUE"},
};

static const Program program = {
    .name = "example",
    .options = options,
    .option_count = COUNT_OF(options),
    .operands_max = 1,
    .passes_rest = true,
};

static Settings settings;
static Arguments arguments;
static Error error;

static bool parse(const char *line)
{
    static char text[256];
    static char *argv[32];
    int argc = 1;
    (void)snprintf(text, sizeof text, "%s", line);
    for (char *word = strtok(text, " "); word != NULL; word = strtok(NULL, " ")) {
        argv[argc++] = word;
    }
    settings = (Settings){0};
    return program_parse(&program, argc, argv, &settings, &arguments, &error);
}

static void assert_refused(const char *line, const char *reason)
{
    assert_false(parse(line));
    assert_string_equal(error.text, reason);
}

TEST(each_type_is_stored_from_either_spelling)
{
    assert_true(parse("--paused --max-clients=8 --seed 18446744073709551615 --loss 2.5 "
                      "--duration=1.5m --name -x-"));
    assert_true(settings.paused);
    assert_int_equal(settings.max_clients, 8);
    assert_true(settings.seed == UINT64_MAX);
    assert_near(settings.loss, 2.5, 0);
    assert_near(settings.duration_s, 90, 0);
    assert_string_equal(settings.name, "-x-");
    assert_true(program_was_given(&program, &arguments, "loss"));
    assert_false(program_was_given(&program, &arguments, "tune"));
}

TEST(a_list_keeps_every_use_and_others_the_last)
{
    assert_true(parse("--tune a=1 --loss 1 --tune=b=2 --loss 3 --paused --paused=no"));
    assert_int_equal(settings.tune.count, 2);
    assert_string_equal(settings.tune.items[1], "b=2");
    assert_near(settings.loss, 3, 0);
    assert_false(settings.paused);
}

TEST(what_follows_two_dashes_is_passed_on_unread)
{
    assert_true(parse("host:1 -- --unknown --paused"));
    assert_string_equal(arguments.operands[0], "host:1");
    assert_int_equal(arguments.rest_count, 2);
    assert_string_equal(arguments.rest[0], "--unknown");
    assert_false(settings.paused);
}

TEST(a_mistake_is_named_with_its_likely_cure)
{
    assert_refused("--max-client 3", "unknown option '--max-client'; did you mean --max-clients?");
    assert_refused("-paused", "unknown option '-paused'; did you mean --paused?");
    assert_refused("--frobnicate=secret", "unknown option '--frobnicate'");
    assert_refused("--name", "--name needs a value: TEXT");
    assert_refused("--name --paused", "--name needs a value: TEXT");
    assert_refused("--name 123456789", "--name: 9 bytes is too long; the limit is 8");
    assert_refused("--max-clients 0",
                   "--max-clients: expected a whole number from 1 to 1024, not '0'");
    assert_refused("one two", "unexpected argument 'two'");
}

TEST(malformed_numbers_are_refused)
{
    static const char *const lines[] = {
        "--max-clients 1.5", "--max-clients 8x", "--max-clients=", "--loss nan",
        "--loss 101",        "--seed -1",        "--seed=",        "--seed 18446744073709551616",
        "--duration 5d",     "--duration -1s",   "--duration m",   "--duration 25h",
        "--paused=perhaps",
    };
    for (int i = 0; i < COUNT_OF(lines); i++) {
        assert_false(parse(lines[i]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_is_stored_from_either_spelling),
        cmocka_unit_test(a_list_keeps_every_use_and_others_the_last),
        cmocka_unit_test(what_follows_two_dashes_is_passed_on_unread),
        cmocka_unit_test(a_mistake_is_named_with_its_likely_cure),
        cmocka_unit_test(malformed_numbers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
