#include "client/platform/sdl/token_store.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "shared/math/hash.h"
#include "shared/platform/file.h"

/* The name is hashed, because a player's text is no safe file name. */
static bool path_of(char path[FILE_PATH_BYTES], const char *folder, Address server,
                    const char *name, const char *suffix)
{
    int length = snprintf(path, FILE_PATH_BYTES, "%s/%s-%d-%016" PRIx64 ".%s", folder,
                          host_text(server.host).text, server.port,
                          hash_bytes(HASH_START, name, strlen(name)), suffix);
    return length < FILE_PATH_BYTES;
}

FileLock token_store_lock(const char *folder, Address server, const char *name)
{
    char path[FILE_PATH_BYTES];
    return path_of(path, folder, server, name, "lock") ? file_lock_take(path) : (FileLock){0};
}

Token token_store_load(const char *folder, Address server, const char *name)
{
    Token token = {0};
    char path[FILE_PATH_BYTES];
    FileData file;
    Error ignored;
    if (path_of(path, folder, server, name, "token") &&
        file_read(path, TOKEN_BYTES, &file, &ignored)) {
        if (file.size == TOKEN_BYTES) {
            memcpy(token.bytes, file.bytes, TOKEN_BYTES);
        }
        free(file.bytes);
    }
    return token;
}

bool token_store_save(const char *folder, Address server, const char *name, Token token,
                      Error *error)
{
    char path[FILE_PATH_BYTES];
    if (!path_of(path, folder, server, name, "token")) {
        return error_set(error, "cannot keep a token in %s: the path is too long", folder);
    }
    if (token_is_set(token)) {
        return file_write_privately(path, token.bytes, TOKEN_BYTES, error);
    }
    uv_fs_t request;
    int status = uv_fs_unlink(NULL, &request, path, NULL);
    uv_fs_req_cleanup(&request);
    return status == 0 || status == UV_ENOENT ||
           error_set(error, "cannot remove %s: %s", path, uv_strerror(status));
}
