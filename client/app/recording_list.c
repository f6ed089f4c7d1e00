#include "client/app/recording_list.h"

#include <stdio.h>
#include <sys/stat.h>

#include <uv.h>

#include "shared/math/scalar.h"
#include "shared/platform/file.h"

static void insert_by_age(RecordingList *list, const RecordingFile *file)
{
    int place = list->count;
    for (; place > 0 && list->files[place - 1].modified_s <= file->modified_s; place--) {
        if (place < RECORDING_LIST_MAX) {
            list->files[place] = list->files[place - 1];
        }
    }
    if (place < RECORDING_LIST_MAX) {
        list->files[place] = *file;
    }
    list->count = min_int(list->count + 1, RECORDING_LIST_MAX);
}

static void add_file(RecordingList *list, const char *folder, const char *name)
{
    char path[FILE_PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    uv_fs_t request;
    if (uv_fs_stat(NULL, &request, path, NULL) == 0 &&
        (request.statbuf.st_mode & S_IFMT) == S_IFREG) {
        RecordingFile file = {.bytes = request.statbuf.st_size,
                              .modified_s = request.statbuf.st_mtim.tv_sec};
        snprintf(file.name, sizeof file.name, "%s", name);
        insert_by_age(list, &file);
    }
    uv_fs_req_cleanup(&request);
}

void recording_list_read(RecordingList *list, const char *folder)
{
    list->count = 0;
    uv_fs_t request;
    uv_dirent_t entry;
    if (uv_fs_scandir(NULL, &request, folder, 0, NULL) >= 0) {
        while (uv_fs_scandir_next(&request, &entry) == 0) {
            if (entry.name[0] != '.') {
                add_file(list, folder, entry.name);
            }
        }
    }
    uv_fs_req_cleanup(&request);
}
