/* Runs a target as a test, with no libFuzzer: on its seeds, on damaged copies of them, and on the
 * files whose absolute paths are the arguments. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/math/rng.h"
#include "shared/platform/file.h"
#include "shared/platform/log.h"
#include "tests/fuzz/kit/expect.h"
#include "tests/fuzz/kit/scratch.h"
#include "tests/fuzz/target.h"
#include "tests/support/check.h"

enum {
    DAMAGED_COPIES = 8,
    FILE_BYTES_MAX = 64 * 1024,
};

/* The copy has no slack at its end, so that ASan sees a read past it. */
static uint8_t *exact_copy(Bytes input)
{
    return memcpy(NEW_ARRAY(uint8_t, input.size), input.data, (size_t)input.size);
}

static void run_damaged_copies(Bytes input)
{
    Rng rng = rng_make((uint64_t)input.size);
    for (int i = 0; i < DAMAGED_COPIES && input.size > 0; i++) {
        Bytes kept = {input.data, i % 4 == 0 ? 1 + rng_below(&rng, input.size) : input.size};
        uint8_t *copy = exact_copy(kept);
        copy[rng_below(&rng, kept.size)] ^= (uint8_t)(1 << rng_below(&rng, 8));
        target_run((Bytes){copy, kept.size});
        free(copy);
    }
}

static void run_seed(Bytes seed)
{
    assert_true(target_run(seed));
    run_damaged_copies(seed);
}

TEST(seeds_go_all_the_way_and_survive_damage)
{
    target_make_seeds(run_seed);
}

TEST(an_empty_input_goes_nowhere)
{
    assert_false(target_run((Bytes){(const uint8_t *)"", 0}));
}

static bool product_reaches(const char *path)
{
    FileData data = {0};
    Error error;
    bool reached = file_exists(path) || file_read(path, FILE_BYTES_MAX, &data, &error);
    free(data.bytes);
    return reached;
}

TEST(a_path_that_could_leave_the_scratch_folder_names_nothing)
{
    scratch_write("probe", (Bytes){(const uint8_t *)"x", 1});
    assert_true(product_reaches("probe"));
    char *absolute = realpath("probe", NULL);
    assert_false(product_reaches(absolute));

    char roundabout[FILE_PATH_BYTES];
    (void)snprintf(roundabout, sizeof roundabout, "..%s", strstr(absolute, "/sightline-fuzz-"));
    assert_false(product_reaches(roundabout));
    free(absolute);
}

/* A file whose name starts with "good" must go all the way. */
static void corpus_is_survived(void **state)
{
    static uint8_t bytes[FILE_BYTES_MAX];
    for (char **path = *state; *path != NULL; path++) {
        print_message("%s\n", *path);
        FILE *file = fopen(*path, "rb");
        assert_non_null(file);
        Bytes contents = {bytes, (int)fread(bytes, 1, sizeof bytes, file)};
        assert_true(feof(file));
        assert_int_equal(fclose(file), 0);
        uint8_t *copy = exact_copy(contents);
        bool went_all_the_way = target_run((Bytes){copy, contents.size});
        free(copy);
        assert_true(went_all_the_way || strstr(*path, "/good-") == NULL);
    }
}

int main(int argc, char **argv)
{
    (void)argc;
    log_set_sink(expect_clean_log_line, NULL);
    scratch_enter();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeds_go_all_the_way_and_survive_damage),
        cmocka_unit_test(an_empty_input_goes_nowhere),
        cmocka_unit_test(a_path_that_could_leave_the_scratch_folder_names_nothing),
        cmocka_unit_test_prestate(corpus_is_survived, argv + 1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
