#include "tests/fuzz/kit/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "shared/base/require.h"
#include "shared/platform/file.h"

static char folder[FILE_PATH_BYTES];

static void remove_folder(void)
{
    uv_fs_t listing;
    uv_fs_scandir(NULL, &listing, ".", 0, NULL);
    for (uv_dirent_t entry; uv_fs_scandir_next(&listing, &entry) == 0;) {
        (void)remove(entry.name);
    }
    uv_fs_req_cleanup(&listing);
    (void)remove(folder);
}

void scratch_enter(void)
{
    char parent[FILE_PATH_BYTES];
    size_t size = sizeof parent;
    REQUIRE(uv_os_tmpdir(parent, &size) == 0);
    (void)snprintf(folder, sizeof folder, "%s/sightline-fuzz-XXXXXX", parent);
    REQUIRE(mkdtemp(folder) != NULL && uv_chdir(folder) == 0);
    REQUIRE(atexit(remove_folder) == 0);
}

void scratch_write(const char *name, Bytes contents)
{
    /* Some file systems flush a file that is written over. */
    (void)remove(name);
    FILE *file = fopen(name, "wb");
    REQUIRE(file != NULL);
    REQUIRE(fwrite(contents.data, 1, (size_t)contents.size, file) == (size_t)contents.size);
    REQUIRE(fclose(file) == 0);
}
