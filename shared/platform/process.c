#include "shared/platform/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "shared/platform/file.h"

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#include <sanitizer/allocator_interface.h>
#define SANITIZER_OWNS_HEAP
#endif
#endif

void process_secure_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) == -1) {
            (void)open("/dev/null", O_RDWR); /* Takes the lowest free number, which is this one. */
        }
    }
    (void)signal(SIGPIPE, SIG_IGN);
}

size_t process_heap_bytes(void)
{
#if defined(SANITIZER_OWNS_HEAP)
    return __sanitizer_get_current_allocated_bytes();
#elif defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}

bool process_find_sibling(const char *name, char *path, size_t capacity, Error *error)
{
    char own[FILE_PATH_BYTES];
    size_t length = sizeof own;
    const int status = uv_exepath(own, &length);
    if (status < 0) {
        return error_set(error, "cannot find %s: %s", name, uv_strerror(status));
    }
    if (!file_path_beside(own, name, path, capacity) || access(path, X_OK) != 0) {
        return error_set(error, "cannot find %s, which should be installed beside %s", name, own);
    }
    return true;
}
