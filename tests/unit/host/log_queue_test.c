#include "server/io/log_queue.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/check.h"

enum {
    LINE_BYTES = 100,
    LINES = 3 * LOG_QUEUE_BACKLOG_BYTES_MAX / LINE_BYTES,
};

TEST(a_stalled_reader_loses_whole_lines_and_holds_nobody_up)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    LogQueue queue = {.writer = async_writer_create(ends[1])};
    char line[LINE_BYTES + 1];
    for (int i = 0; i < LINES; i++) {
        (void)snprintf(line, sizeof line, "%0*d\n", LINE_BYTES - 1, i);
        log_queue_add(&queue, line, LINE_BYTES);
    }
    assert_in_range(async_writer_backlog(queue.writer), 1, LOG_QUEUE_BACKLOG_BYTES_MAX);
    assert_in_range(queue.dropped_lines, LINES / 2, LINES - 1);

    FILE *reader = fdopen(ends[0], "r");
    long previous = -1;
    for (uint64_t kept = LINES - queue.dropped_lines; kept > 0; kept--) {
        assert_non_null(fgets(line, sizeof line, reader));
        char *end = NULL;
        const long number = strtol(line, &end, 10);
        assert_true(number > previous && end == line + LINE_BYTES - 1);
        previous = number;
    }
    async_writer_destroy(queue.writer);
    close(ends[1]);
    assert_int_equal(fgetc(reader), EOF);
    (void)fclose(reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stalled_reader_loses_whole_lines_and_holds_nobody_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
