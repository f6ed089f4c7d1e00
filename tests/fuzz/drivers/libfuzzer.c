/* Runs a target under libFuzzer. If FUZZ_SEEDS names a folder, the seeds are first put there. */
#include <stdio.h>
#include <stdlib.h>

#include "shared/platform/file.h"
#include "shared/platform/log.h"
#include "tests/fuzz/kit/expect.h"
#include "tests/fuzz/kit/scratch.h"
#include "tests/fuzz/target.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void save_seed(Bytes seed)
{
    static int count;
    char path[FILE_PATH_BYTES];
    (void)snprintf(path, sizeof path, "%s/seed-%d", getenv("FUZZ_SEEDS"), count++);
    scratch_write(path, seed);
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    log_set_sink(expect_clean_log_line, NULL);
    scratch_enter();
    if (getenv("FUZZ_SEEDS") != NULL) {
        target_make_seeds(save_seed);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target_run((Bytes){data, (int)size});
    return 0;
}
