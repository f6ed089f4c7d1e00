#include "shared/platform/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <uv.h>

#include "shared/base/memory.h"

/* Releases a request that ran without a loop, and passes on its result. */
static int finish(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result;
}

bool file_exists(const char *path)
{
    uv_fs_t request;
    return finish(&request, uv_fs_stat(NULL, &request, path, NULL)) == 0;
}

static bool measure(uv_file file, size_t size_max, size_t *size, Error *error)
{
    uv_fs_t request;
    const int status = finish(&request, uv_fs_fstat(NULL, &request, file, NULL));
    if (status < 0) {
        return error_set(error, "%s", uv_strerror(status));
    }
    if (S_ISDIR(request.statbuf.st_mode)) {
        return error_set(error, "it is a folder, not a file");
    }
    if (!S_ISREG(request.statbuf.st_mode)) {
        return error_set(error, "it is a pipe or a device, not a file");
    }
    if (request.statbuf.st_size > size_max) {
        return error_set(error, "it is too large: %llu bytes, and the limit is %zu",
                         (unsigned long long)request.statbuf.st_size, size_max);
    }
    *size = (size_t)request.statbuf.st_size;
    return true;
}

static bool read_all(uv_file file, size_t size, FileData *data, Error *error)
{
    char *bytes = NEW_ARRAY(char, size + 1);
    size_t done = 0;
    while (done < size) {
        uv_fs_t request;
        const uv_buf_t space = uv_buf_init(bytes + done, (unsigned)(size - done));
        const int count = finish(&request, uv_fs_read(NULL, &request, file, &space, 1, -1, NULL));
        if (count < 0) {
            free(bytes);
            return error_set(error, "%s", uv_strerror(count));
        }
        if (count == 0) {
            break;
        }
        done += (size_t)count;
    }
    *data = (FileData){bytes, done};
    return true;
}

static _Thread_local struct {
    FileObserver *observer;
    void *context;
} reads;

void file_observe_reads(FileObserver *observer, void *context)
{
    reads.observer = observer;
    reads.context = context;
}

bool file_read(const char *path, size_t size_max, FileData *data, Error *error)
{
    if (reads.observer != NULL) {
        reads.observer(reads.context, path);
    }
    /* Without NONBLOCK, opening a pipe would wait for its writer. */
    const int flags = UV_FS_O_RDONLY | UV_FS_O_NONBLOCK;
    uv_fs_t request;
    const uv_file file = finish(&request, uv_fs_open(NULL, &request, path, flags, 0, NULL));
    if (file < 0) {
        return error_set(error, "cannot read %s: %s", path, uv_strerror(file));
    }
    size_t size = 0;
    const bool read = measure(file, size_max, &size, error) && read_all(file, size, data, error);
    finish(&request, uv_fs_close(NULL, &request, file, NULL));
    return read || error_set(error, "cannot read %s: %s", path, error->text);
}

enum {
    USUAL_MODE = 0666,
    PRIVATE_MODE = 0600,
    PERMISSION_BITS = 0777,
};

/* These three return 0 or a libuv error. */

static int write_and_close(uv_file file, const char *bytes, size_t size, bool durably)
{
    uv_fs_t request;
    int status = 0;
    for (size_t done = 0; done < size && status >= 0; done += (size_t)status) {
        const uv_buf_t rest = uv_buf_init((char *)bytes + done, (unsigned)(size - done));
        status = finish(&request, uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL));
    }
    if (status >= 0 && durably) {
        status = finish(&request, uv_fs_fsync(NULL, &request, file, NULL));
    }
    const int closed = finish(&request, uv_fs_close(NULL, &request, file, NULL));
    return status < 0 ? status : closed;
}

static int write_in_place(const char *path, const char *bytes, size_t size)
{
    uv_fs_t request;
    const uv_file file =
        finish(&request, uv_fs_open(NULL, &request, path, UV_FS_O_WRONLY, 0, NULL));
    return file < 0 ? file : write_and_close(file, bytes, size, false);
}

/* Past the umask, and in the old file's group. Where that group cannot be kept, it gets nothing. */
static void copy_access(uv_file file, const uv_stat_t *old)
{
    uv_fs_t request;
    const bool same_group =
        finish(&request, uv_fs_fchown(NULL, &request, file, (uv_uid_t)old->st_uid,
                                      (uv_gid_t)old->st_gid, NULL)) == 0 ||
        finish(&request,
               uv_fs_fchown(NULL, &request, file, (uv_uid_t)-1, (uv_gid_t)old->st_gid, NULL)) == 0;
    const int mode = (int)old->st_mode & PERMISSION_BITS & ~(same_group ? 0 : S_IRWXG);
    finish(&request, uv_fs_fchmod(NULL, &request, file, mode, NULL)); /* FAT has no modes. */
}

/* The draft has its mode from the start, so there is no moment at which others could open it.
 * `old` is the file whose access it then takes over, or NULL. */
static int replace(const char *path, int mode, const uv_stat_t *old, const char *bytes, size_t size)
{
    char draft[FILE_PATH_BYTES + 32];
    (void)snprintf(draft, sizeof draft, "%s.%llx.tmp", path, (unsigned long long)uv_hrtime());
    const int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    uv_fs_t request;
    const uv_file file = finish(&request, uv_fs_open(NULL, &request, draft, flags, mode, NULL));
    if (file < 0) {
        return file;
    }
    if (old != NULL) {
        copy_access(file, old);
    }
    int status = write_and_close(file, bytes, size, true);
    if (status == 0) {
        status = finish(&request, uv_fs_rename(NULL, &request, draft, path, NULL));
    }
    if (status < 0) {
        finish(&request, uv_fs_unlink(NULL, &request, draft, NULL));
    }
    return status;
}

static bool check_written(int status, const char *path, Error *error)
{
    return status == 0 || error_set(error, "cannot write %s: %s", path, uv_strerror(status));
}

bool file_write_atomically(const char *path, const void *bytes, size_t size, Error *error)
{
    uv_fs_t request;
    if (finish(&request, uv_fs_stat(NULL, &request, path, NULL)) < 0) {
        return check_written(replace(path, USUAL_MODE, NULL, bytes, size), path, error);
    }
    const uv_stat_t old = request.statbuf;
    if (!S_ISREG(old.st_mode)) {
        return check_written(write_in_place(path, bytes, size), path, error);
    }
    int status = uv_fs_realpath(NULL, &request, path, NULL);
    if (status == 0) {
        status = replace(request.ptr, PRIVATE_MODE, &old, bytes, size);
    }
    return check_written(finish(&request, status), path, error);
}

bool file_write_privately(const char *path, const void *bytes, size_t size, Error *error)
{
    return check_written(replace(path, PRIVATE_MODE, NULL, bytes, size), path, error);
}

bool file_path_beside(const char *file, const char *name, char *path, size_t capacity)
{
    const char *slash = strrchr(file, '/');
    const int folder_length = slash == NULL || name[0] == '/' ? 0 : (int)(slash + 1 - file);
    return (size_t)snprintf(path, capacity, "%.*s%s", folder_length, file, name) < capacity;
}

void file_make_folders_for(const char *path)
{
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        char folder[FILE_PATH_BYTES];
        (void)snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        uv_fs_t request;
        finish(&request, uv_fs_mkdir(NULL, &request, folder, 0700, NULL));
    }
}
