/* Keeps the product inside the scratch folder: any path that could leave it names nothing. */
#include <string.h>
#include <uv.h>

#include "tests/support/wrap.h"

static const char *confined(const char *path)
{
    return path[0] == '/' || strstr(path, "..") != NULL ? "" : path;
}

WRAP(int, uv_fs_open, uv_loop_t *loop, uv_fs_t *request, const char *path, int flags, int mode,
     uv_fs_cb callback)
{
    return REAL(uv_fs_open)(loop, request, confined(path), flags, mode, callback);
}

WRAP(int, uv_fs_stat, uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb callback)
{
    return REAL(uv_fs_stat)(loop, request, confined(path), callback);
}
