/* A claim on a name that lasts as long as the process, however that ends. */
#pragma once

#include <stdbool.h>

#include "shared/platform/file.h"

typedef struct {
    bool held;
    bool busy; /* Not held because another has it. */
    int descriptor;
    char path[FILE_PATH_BYTES];
} FileLock;

/* Not held if another has it, or the file cannot be made. Where the system has no such locks,
 * everyone gets it. */
FileLock file_lock_take(const char *path);

/* The same, but it waits this long for another to let go. */
FileLock file_lock_await(const char *path, int patience_ms);

void file_lock_release(FileLock *lock);
