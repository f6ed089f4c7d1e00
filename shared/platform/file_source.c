#include "shared/platform/file_source.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <uv.h>

#include "shared/base/memory.h"

typedef struct {
    ByteSource base;
    uv_file file;
    char path[];
} FileSource;

static size_t read_at(const ByteSource *source, int64_t offset, void *bytes, size_t size)
{
    uv_fs_t request;
    uv_buf_t buffer = uv_buf_init(bytes, (unsigned)size);
    int result =
        uv_fs_read(NULL, &request, ((const FileSource *)source)->file, &buffer, 1, offset, NULL);
    uv_fs_req_cleanup(&request);
    return result > 0 ? (size_t)result : 0;
}

static void close_source(ByteSource *source)
{
    uv_fs_t request;
    uv_fs_close(NULL, &request, ((FileSource *)source)->file, NULL);
    uv_fs_req_cleanup(&request);
    free(source);
}

/* Looks before it opens, because opening a pipe could wait for ever. */
ByteSource *file_source_open(const char *path, Error *error)
{
    uv_fs_t request;
    int result = uv_fs_stat(NULL, &request, path, NULL);
    uv_stat_t status = request.statbuf;
    uv_fs_req_cleanup(&request);
    if (result == 0 && (status.st_mode & S_IFMT) != S_IFREG) {
        error_set(error, "%s: not a regular file", path);
        return NULL;
    }
    if (result == 0) {
        result = uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL);
        uv_fs_req_cleanup(&request);
    }
    if (result < 0) {
        error_set(error, "%s: %s", path, uv_strerror(result));
        return NULL;
    }
    size_t path_bytes = strlen(path) + 1;
    FileSource *source = memory_alloc(1, sizeof *source + path_bytes);
    memcpy(source->path, path, path_bytes);
    source->base = (ByteSource){source->path, (int64_t)status.st_size, read_at, close_source};
    source->file = result;
    return &source->base;
}
