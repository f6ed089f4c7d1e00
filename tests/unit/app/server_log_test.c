
#include "client/platform/sdl/server_output.h"
#include "tests/support/check.h"

#define TIME "2026-01-02 03:04:05 "

TEST(losses_and_errors_are_found_behind_either_prefix)
{
    ServerLogLine line = server_log_read(TIME "warning: Events lost: no space");
    assert_int_equal(line.kind, SERVER_LOG_LOSS);
    assert_string_equal(line.message, "Events lost: no space");
    line = server_log_read("sightline-server: error: Recording stopped: no space");
    assert_int_equal(line.kind, SERVER_LOG_LOSS);
    line = server_log_read(TIME "error: cannot write bans.txt");
    assert_int_equal(line.kind, SERVER_LOG_ERROR);
    assert_string_equal(line.message, "cannot write bans.txt");
}

TEST(a_players_words_and_passing_warnings_are_no_loss)
{
    assert_int_equal(server_log_read(TIME "chat: <Owl> error: Recording stopped").kind,
                     SERVER_LOG_OTHER);
    assert_int_equal(server_log_read(TIME "warning: cannot keep up").kind, SERVER_LOG_OTHER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(losses_and_errors_are_found_behind_either_prefix),
        cmocka_unit_test(a_players_words_and_passing_warnings_are_no_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
