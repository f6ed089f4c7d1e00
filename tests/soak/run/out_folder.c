#include "tests/soak/run/out_folder.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "protocol/recording/block.h"

bool out_folder_make(const char *folder, Error *error)
{
    char path[FILE_PATH_BYTES];
    size_t length = strlen(folder);
    int status = length < sizeof path ? UV_ENOENT : UV_ENAMETOOLONG;
    for (size_t end = 1; end <= length && end < sizeof path; end++) {
        if (folder[end] == '/' || folder[end] == '\0') {
            snprintf(path, sizeof path, "%.*s/", (int)end, folder);
            uv_fs_t request;
            status = uv_fs_mkdir(NULL, &request, path, 0777, NULL);
            uv_fs_req_cleanup(&request);
            if (status == UV_EEXIST) {
                status = uv_fs_access(NULL, &request, path, W_OK, NULL);
                uv_fs_req_cleanup(&request);
            }
        }
    }
    return status == 0 ||
           error_set(error, "%s: cannot write here: %s", folder, uv_strerror(status));
}

OutPath out_path(const Settings *settings, const char *name)
{
    OutPath path = {""};
    if (settings->out) {
        snprintf(path.text, sizeof path.text, "%s/%s", settings->out, name);
    }
    return path;
}

OutPath out_recording_path(const Plan *plan)
{
    char name[64];
    snprintf(name, sizeof name, "seed-%" PRIu64 RECORDING_SUFFIX, plan->seed);
    OutPath path = out_path(plan->settings, name);
    for (int copy = 2; path.text[0] && file_exists(path.text); copy++) {
        snprintf(name, sizeof name, "seed-%" PRIu64 "-%d" RECORDING_SUFFIX, plan->seed, copy);
        path = out_path(plan->settings, name);
    }
    return path;
}

void out_settle_recording(const OutPath *path, bool failed)
{
    if (path->text[0] && !failed) {
        remove(path->text);
    }
}
