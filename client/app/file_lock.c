#include "client/app/file_lock.h"

#if defined(__unix__) || defined(__APPLE__)

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

FileLock file_lock_take(const char *path)
{
    FileLock lock = {.descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)};
    snprintf(lock.path, sizeof lock.path, "%s", path);
    lock.held = lock.descriptor >= 0 && flock(lock.descriptor, LOCK_EX | LOCK_NB) == 0;
    if (!lock.held && lock.descriptor >= 0) {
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
