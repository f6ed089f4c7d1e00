/* The key to a seat, kept on disk for a client that crashes. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/platform/sdl/token_store.h"
#include "tests/support/check.h"

static void assert_holds_one_private_file(const char *folder)
{
    char pattern[64];
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    glob_t files;
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    assert_int_equal(files.gl_pathc, 1);
    struct stat found;
    assert_int_equal(stat(files.gl_pathv[0], &found), 0);
    assert_int_equal(found.st_mode, S_IFREG | 0600);
    globfree(&files);
}

TEST(a_token_is_kept_on_disk_by_server_and_name)
{
    char folder[] = "/tmp/sightline-tokens-XXXXXX";
    assert_non_null(mkdtemp(folder));
    Address server = {HOST_LOOPBACK, 1};
    Token token = token_draw();
    Error error;
    assert_true(token_store_save(folder, server, "../Ann", token, &error));
    assert_holds_one_private_file(folder);
    assert_true(token_equal(token_store_load(folder, server, "../Ann"), token));
    assert_false(token_is_set(token_store_load(folder, server, "Bob")));
    assert_false(token_is_set(token_store_load(folder, (Address){HOST_LOOPBACK, 2}, "../Ann")));
    assert_true(token_store_save(folder, server, "../Ann", (Token){{0}}, &error));
    assert_int_equal(rmdir(folder), 0);
    assert_false(token_store_save(folder, server, "Ann", token, &error));
    assert_non_null(strstr(error.text, folder));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_token_is_kept_on_disk_by_server_and_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
