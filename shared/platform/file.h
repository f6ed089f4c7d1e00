/* Whole files. Every call blocks, and every error names the file. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "shared/base/error.h"

enum { FILE_PATH_BYTES = 4096 };

typedef struct {
    char *bytes; /* Followed by a zero that `size` does not count. Release with free(). */
    size_t size;
} FileData;

bool file_exists(const char *path);

/* Refuses at once a larger file, and a folder, pipe or device, which might never end. */
bool file_read(const char *path, size_t size_max, FileData *data, Error *error);

typedef void FileObserver(void *context, const char *path);

/* Tells the observer of each path that this thread gives to file_read. NULL ends that. */
void file_observe_reads(FileObserver *observer, void *context);

/* After a crash the path holds the old contents or the new, never a mixture. A link is followed,
 * a file is opened to nobody new, and a pipe or device is written to and never replaced. */
bool file_write_atomically(const char *path, const void *bytes, size_t size, Error *error);

/* Puts a file that only this user can open in the place of whatever is there, atomically. */
bool file_write_privately(const char *path, const void *bytes, size_t size, Error *error);

/* Resolves `name`, unless it is absolute, from the folder that holds `file`. False if too long. */
bool file_path_beside(const char *file, const char *name, char *path, size_t capacity);

/* Makes the folders that lead to a file, as far as it can. Writing the file reports any failure. */
void file_make_folders_for(const char *path);
