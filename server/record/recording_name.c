#include "server/record/recording_name.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <uv.h>

#include "shared/platform/path.h"

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? (size_t)(slash + 1 - path) : 0;
}

/* The folders are left alone: a program that chooses one does not know to escape its `%`. */
static bool fill_in_date(const char *pattern, char path[FILE_PATH_BYTES])
{
    const size_t kept = folder_length(pattern);
    const time_t now = time(NULL);
    struct tm local;
    if (snprintf(path, FILE_PATH_BYTES, "%s", pattern) >= FILE_PATH_BYTES ||
        localtime_r(&now, &local) == NULL) {
        return false;
    }
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    return pattern[kept] == '\0' ||
           strftime(path + kept, FILE_PATH_BYTES - kept, pattern + kept, &local) > 0;
#pragma GCC diagnostic pop
}

/* Returns 0 or a libuv error. A link is taken even if it leads nowhere. */
static int find_free(const char *wanted, char path[FILE_PATH_BYTES])
{
    const char *name = wanted + folder_length(wanted);
    const char *dot = strrchr(name, '.');
    const int stem = (int)(dot != NULL && dot != name ? (size_t)(dot - wanted) : strlen(wanted));
    memcpy(path, wanted, strlen(wanted) + 1);
    struct stat found;
    for (int number = 2; lstat(path, &found) == 0; number++) {
        if (number > RECORDING_NUMBER_MAX) {
            return UV_EEXIST;
        }
        if (snprintf(path, FILE_PATH_BYTES, "%.*s-%d%s", stem, wanted, number, wanted + stem) >=
            FILE_PATH_BYTES) {
            return UV_ENAMETOOLONG;
        }
    }
    return path_disk_is_full(path) ? UV_ENOSPC : path_probe_create(path);
}

bool recording_name_choose(const char *pattern, char path[FILE_PATH_BYTES], Error *error)
{
    char wanted[FILE_PATH_BYTES];
    if (!fill_in_date(pattern, wanted)) {
        return error_set(error, "%.200s: cannot record: %s", pattern, uv_strerror(UV_ENAMETOOLONG));
    }
    struct stat found;
    if (stat(wanted, &found) == 0 && !S_ISREG(found.st_mode)) {
        return error_set(error, "%s: cannot record: it is a %s, not a file", wanted,
                         S_ISDIR(found.st_mode) ? "folder" : "pipe or a device");
    }
    const int status = find_free(wanted, path);
    if (status == UV_EEXIST) {
        return error_set(error, "%s: cannot record: every number up to %d is taken", wanted,
                         RECORDING_NUMBER_MAX);
    }
    return status == 0 || error_set(error, "%s: cannot record: %s", wanted, uv_strerror(status));
}
