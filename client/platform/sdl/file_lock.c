#include "client/platform/sdl/file_lock.h"

#include <uv.h>

#if defined(__unix__) || defined(__APPLE__)

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* The last holder may have removed the file between our opening and locking it. */
static bool is_still_at(const char *path, int descriptor)
{
    struct stat named;
    struct stat opened;
    return stat(path, &named) == 0 && fstat(descriptor, &opened) == 0 &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

FileLock file_lock_take(const char *path)
{
    FileLock lock = {.descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)};
    snprintf(lock.path, sizeof lock.path, "%s", path);
    if (lock.descriptor < 0) {
        return lock;
    }
    bool locked = flock(lock.descriptor, LOCK_EX | LOCK_NB) == 0;
    lock.busy = locked ? !is_still_at(path, lock.descriptor) : errno == EWOULDBLOCK;
    lock.held = locked && !lock.busy;
    if (!lock.held) {
        close(lock.descriptor);
    }
    return lock;
}

void file_lock_release(FileLock *lock)
{
    if (lock->held) {
        unlink(lock->path);
        close(lock->descriptor);
    }
    lock->held = false;
}

#else

FileLock file_lock_take(const char *path)
{
    (void)path;
    return (FileLock){.held = true};
}

void file_lock_release(FileLock *lock)
{
    lock->held = false;
}

#endif

FileLock file_lock_await(const char *path, int patience_ms)
{
    FileLock lock = file_lock_take(path);
    for (int waited_ms = 0; lock.busy && waited_ms < patience_ms; waited_ms++) {
        uv_sleep(1);
        lock = file_lock_take(path);
    }
    return lock;
}
