#include "client/app/map_list.h"

#include <stdio.h>
#include <string.h>

#include <uv.h>

#include "shared/base/text.h"

static bool is_tiled(const char *name)
{
    const char *suffix = strrchr(name, '.');
    return name[0] != '.' && suffix != NULL &&
           (text_equal_ignoring_case(suffix, ".tmx") || text_equal_ignoring_case(suffix, ".tmj") ||
            text_equal_ignoring_case(suffix, ".json"));
}

void map_list_read(MapList *list, const char *folder)
{
    list->count = 0;
    uv_fs_t request;
    uv_dirent_t entry;
    /* libuv sorts the entries. */
    if (uv_fs_scandir(NULL, &request, folder, 0, NULL) >= 0) {
        while (list->count < MAP_LIST_MAX && uv_fs_scandir_next(&request, &entry) == 0) {
            if (entry.type != UV_DIRENT_DIR && is_tiled(entry.name)) {
                snprintf(list->names[list->count++], sizeof list->names[0], "%s", entry.name);
            }
        }
    }
    uv_fs_req_cleanup(&request);
}
