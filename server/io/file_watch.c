#include "server/io/file_watch.h"

#include <libgen.h>
#include <stdio.h>
#include <string.h>

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status)
{
    (void)events;
    (void)status;
    FileWatch *watch = handle->data;
    if (handle == &watch->file || name == NULL || strcmp(name, watch->entry) == 0) {
        watch->notify(watch->context);
    }
}

void file_watch_init(FileWatch *watch, uv_loop_t *loop, void (*notify)(void *context),
                     void *context)
{
    *watch = (FileWatch){.notify = notify, .context = context};
    uv_fs_event_init(loop, &watch->file);
    uv_fs_event_init(loop, &watch->folder);
    watch->file.data = watch->folder.data = watch;
}

/* A folder is watched only while the file is missing, since it also tells of every write to a log
 * beside it. */
void file_watch_aim(FileWatch *watch, const char *path)
{
    if (uv_is_closing((uv_handle_t *)&watch->file)) {
        return;
    }
    uv_fs_event_stop(&watch->file);
    uv_fs_event_stop(&watch->folder);
    int status = uv_fs_event_start(&watch->file, on_event, path, 0);
    char missing[FILE_PATH_BYTES];
    (void)snprintf(missing, sizeof missing, "%s", path);
    for (char *step = missing; status == UV_ENOENT && strcmp(step, ".") != 0;) {
        (void)snprintf(watch->entry, sizeof watch->entry, "%s", basename(step));
        step = dirname(step);
        status = uv_fs_event_start(&watch->folder, on_event, step, 0);
    }
}
