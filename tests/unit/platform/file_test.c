#include "shared/platform/file.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shared/platform/text_file.h"
#include "tests/support/check.h"

static char folder[] = "/tmp/sightline-file-XXXXXX";
static FileData data;
static Error error;

#define SAVE(literal) \
    assert_true(file_write_atomically("saved", literal, sizeof(literal) - 1, &error))

static void assert_reads_as(const char *expected)
{
    assert_true(text_file_read("saved", 100, &data, &error));
    assert_string_equal(data.bytes, expected);
    assert_int_equal(data.size, strlen(expected));
    free(data.bytes);
}

TEST(the_limit_is_on_the_exact_size)
{
    SAVE("12345");
    assert_false(file_read("saved", 4, &data, &error));
    assert_string_equal(error.text,
                        "cannot read saved: it is too large: 5 bytes, and the limit is 4");
    assert_true(file_read("saved", 5, &data, &error));
    assert_string_equal(data.bytes, "12345");
    free(data.bytes);
}

TEST(what_might_never_end_is_refused_at_once)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_false(file_read("pipe", 100, &data, &error));
    assert_int_equal(unlink("pipe"), 0);
    assert_false(file_read(".", 100, &data, &error));
    assert_string_equal(error.text, "cannot read .: it is a folder, not a file");
}

TEST(a_failed_write_names_the_file_and_leaves_no_draft)
{
    assert_int_equal(mkdir("taken", 0700), 0);
    assert_false(file_write_atomically("taken", "x", 1, &error));
    assert_non_null(strstr(error.text, "cannot write taken: "));
    assert_false(file_write_privately("taken", "x", 1, &error));
    assert_int_equal(rmdir("taken"), 0); /* A draft would keep main from removing the folder. */
}

static int mode_of(const char *path)
{
    struct stat found;
    assert_int_equal(lstat(path, &found), 0);
    return (int)found.st_mode;
}

TEST(a_private_file_stays_private_whatever_the_umask)
{
    const mode_t usual_mask = umask(0);
    SAVE("open");
    assert_true(file_write_privately("saved", "secret", 6, &error));
    assert_int_equal(mode_of("saved"), S_IFREG | 0600);
    SAVE("again");
    assert_int_equal(mode_of("saved"), S_IFREG | 0600);
    umask(usual_mask);
}

TEST(a_shared_file_stays_shared_whatever_the_umask)
{
    const mode_t usual_mask = umask(077);
    SAVE("old");
    assert_int_equal(chmod("saved", 0664), 0);
    assert_true(file_write_atomically("saved", "new", 3, &error));
    assert_int_equal(mode_of("saved"), S_IFREG | 0664);
    umask(usual_mask);
}

TEST(a_link_is_written_through)
{
    SAVE("old");
    assert_int_equal(symlink("saved", "link"), 0);
    assert_true(file_write_atomically("link", "new", 3, &error));
    assert_true(S_ISLNK(mode_of("link")));
    assert_int_equal(unlink("link"), 0);
    assert_reads_as("new");
}

TEST(a_pipe_is_written_to_and_not_replaced)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_true(file_write_atomically("pipe", "abc", 3, &error));
    char received[8] = "";
    assert_int_equal(read(reader, received, sizeof received - 1), 3);
    assert_string_equal(received, "abc");
    assert_int_equal(close(reader), 0);
    assert_int_equal(unlink("pipe"), 0);
}

TEST(text_reads_the_same_however_it_was_saved)
{
    SAVE("\xEF\xBB\xBF\xC3\xA9\r\n\r\n\xF0\x9F\x98\x80\r");
    assert_reads_as("é\n\n😀\n");
    SAVE("\xFF\xFE\xE9\0\r\0\n\0\x3D\xD8\x00\xDE\xAC\x20");
    assert_reads_as("é\n😀€");
    SAVE("\xFE\xFF\0\xE9\xD8\x3D\xDE\x00");
    assert_reads_as("é😀");
    SAVE("#\0\n\0");
    assert_reads_as("#\n");
    SAVE("");
    assert_reads_as("");
}

TEST(another_encoding_is_refused_at_its_line)
{
    SAVE("one\r\ncaf\xE9\r\n");
    assert_false(text_file_read("saved", 100, &data, &error));
    assert_non_null(strstr(error.text, "saved:2: "));
    SAVE("\xFF\xFE\x3D\xD8");
    assert_false(text_file_read("saved", 100, &data, &error));
}

static int enter_folder(void **state)
{
    (void)state;
    return mkdtemp(folder) == NULL || chdir(folder) != 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_limit_is_on_the_exact_size),
        cmocka_unit_test(what_might_never_end_is_refused_at_once),
        cmocka_unit_test(a_failed_write_names_the_file_and_leaves_no_draft),
        cmocka_unit_test(a_private_file_stays_private_whatever_the_umask),
        cmocka_unit_test(a_shared_file_stays_shared_whatever_the_umask),
        cmocka_unit_test(a_link_is_written_through),
        cmocka_unit_test(a_pipe_is_written_to_and_not_replaced),
        cmocka_unit_test(text_reads_the_same_however_it_was_saved),
        cmocka_unit_test(another_encoding_is_refused_at_its_line),
    };
    const int failures = cmocka_run_group_tests(tests, enter_folder, NULL);
    const bool left_clean = unlink("saved") == 0 && rmdir(folder) == 0;
    return failures > 0 || !left_clean;
}
