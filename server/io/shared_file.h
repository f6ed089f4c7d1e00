/* A file that several processes change in turn, each under flock(2). Every call blocks. */
#pragma once

#include <stdint.h>
#include <sys/stat.h>

#include "shared/platform/file.h"

enum { SHARED_FILE_PATIENCE_S = 5 };

typedef struct {
    const char *path;
    int descriptor;
    bool writable;
} SharedFile;

/* Differs after any change to the file. */
typedef struct {
    uint64_t device;
    uint64_t inode;
    int64_t size;
    int64_t changed_ns;
} FileStamp;

/* A missing file is made, for its owner alone, if `creates`. The path is borrowed. */
bool shared_file_lock(SharedFile *file, const char *path, bool creates, Error *error);
void shared_file_unlock(SharedFile *file);

/* All zero for a file that is not there. */
FileStamp shared_file_stamp(const char *path);

/* All of the bytes reach the disk, or none. */
bool shared_file_append(const SharedFile *file, const char *bytes, size_t size, Error *error);

/* One byte, because no crash can tear that. It is on the disk when this returns. */
bool shared_file_put_byte(const SharedFile *file, size_t offset, char byte, Error *error);

/* Removes the drafts of file_write_atomically calls that were killed half way. */
void shared_file_sweep(const SharedFile *file);
