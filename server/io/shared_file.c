#include "server/io/shared_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>
#include <uv.h>

#define SECOND_NS INT64_C(1000000000)

static bool fail(const SharedFile *file, int number, Error *error)
{
    return error_set(error, "cannot write %s: %s", file->path,
                     uv_strerror(uv_translate_sys_error(number)));
}

/* One that may only be read can still be locked, and perhaps replaced. */
static bool open_file(SharedFile *file, bool creates, Error *error)
{
    const int flags = O_CLOEXEC | O_NONBLOCK;
    file->descriptor = open(file->path, flags | O_RDWR | (creates ? O_CREAT : 0), 0600);
    const int refusal = errno;
    file->writable = file->descriptor >= 0;
    if (!file->writable) {
        file->descriptor = open(file->path, flags | O_RDONLY);
    }
    return file->descriptor >= 0 || fail(file, refusal, error);
}

/* A lock is on the file that was opened, which its last holder may have replaced. A file system
 * with no locks is used without them. */
static bool try_lock(const SharedFile *file)
{
    if (flock(file->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        return false;
    }
    struct stat held;
    return fstat(file->descriptor, &held) == 0 &&
           held.st_ino == shared_file_stamp(file->path).inode;
}

bool shared_file_lock(SharedFile *file, const char *path, bool creates, Error *error)
{
    *file = (SharedFile){.path = path};
    const uint64_t deadline_ns = uv_hrtime() + SHARED_FILE_PATIENCE_S * SECOND_NS;
    while (open_file(file, creates, error)) {
        if (try_lock(file)) {
            return true;
        }
        shared_file_unlock(file);
        if (uv_hrtime() > deadline_ns) {
            return error_set(error, "another program has kept %s locked for %d s", path,
                             SHARED_FILE_PATIENCE_S);
        }
        uv_sleep(1);
    }
    return false;
}

void shared_file_unlock(SharedFile *file)
{
    close(file->descriptor);
    file->descriptor = -1;
}

FileStamp shared_file_stamp(const char *path)
{
    uv_fs_t request;
    FileStamp stamp = {0};
    if (uv_fs_stat(NULL, &request, path, NULL) == 0) {
        const uv_stat_t *found = &request.statbuf;
        stamp = (FileStamp){found->st_dev, found->st_ino, (int64_t)found->st_size,
                            found->st_ctim.tv_sec * SECOND_NS + found->st_ctim.tv_nsec};
    }
    uv_fs_req_cleanup(&request);
    return stamp;
}

static bool write_durably(int descriptor, const char *bytes, size_t size, off_t offset)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = pwrite(descriptor, bytes + done, size - done, offset + (off_t)done);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return fsync(descriptor) == 0;
}

bool shared_file_append(const SharedFile *file, const char *bytes, size_t size, Error *error)
{
    /* So that a line which `echo >>` adds meanwhile, with no lock, is not written over. */
    const int flags = fcntl(file->descriptor, F_GETFL);
    (void)fcntl(file->descriptor, F_SETFL, flags | O_APPEND);
    const off_t end = lseek(file->descriptor, 0, SEEK_END);
    const bool written = write_durably(file->descriptor, bytes, size, end);
    if (!written) {
        fail(file, errno, error);
        (void)!ftruncate(file->descriptor, end);
    }
    (void)fcntl(file->descriptor, F_SETFL, flags);
    return written;
}

bool shared_file_put_byte(const SharedFile *file, size_t offset, char byte, Error *error)
{
    return write_durably(file->descriptor, &byte, 1, (off_t)offset) || fail(file, errno, error);
}

/* file_write_atomically names a draft NAME.CLOCK.tmp, with nanoseconds in hexadecimal. */
static bool is_draft_of(const char *name, const char *entry)
{
    enum { CLOCK_DIGITS_MIN = 8 };
    const size_t length = strlen(name);
    if (strncmp(entry, name, length) != 0 || entry[length] != '.') {
        return false;
    }
    const char *clock = entry + length + 1;
    const size_t digits = strspn(clock, "0123456789abcdef");
    return digits >= CLOCK_DIGITS_MIN && strcmp(clock + digits, ".tmp") == 0;
}

void shared_file_sweep(const SharedFile *file)
{
    char real[FILE_PATH_BYTES];
    char path[FILE_PATH_BYTES];
    if (realpath(file->path, real) == NULL || !file_path_beside(real, ".", path, sizeof path)) {
        return;
    }
    uv_fs_t listing;
    if (uv_fs_scandir(NULL, &listing, path, 0, NULL) >= 0) {
        for (uv_dirent_t entry; uv_fs_scandir_next(&listing, &entry) == 0;) {
            if (is_draft_of(strrchr(real, '/') + 1, entry.name) &&
                file_path_beside(real, entry.name, path, sizeof path)) {
                (void)unlink(path);
            }
        }
    }
    uv_fs_req_cleanup(&listing);
}
