/* Tells when a file may have been made, changed, replaced or removed, at no cost meanwhile. Some
 * file systems never tell, and none tells of another machine's changes. */
#pragma once

#include <uv.h>

#include "shared/platform/file.h"

typedef struct {
    void (*notify)(void *context);
    void *context;
    uv_fs_event_t file;
    uv_fs_event_t folder;
    char entry[FILE_PATH_BYTES]; /* The name in that folder which leads to the file. */
} FileWatch;

void file_watch_init(FileWatch *watch, uv_loop_t *loop, void (*notify)(void *context),
                     void *context);

/* Call it again after a notice, because the path may lead somewhere new. */
void file_watch_aim(FileWatch *watch, const char *path);
