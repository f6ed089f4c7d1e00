/* What a path names, and whether it could be written. Nothing here creates or changes a file. */
#pragma once

#include "shared/platform/file.h"

/* Copies a path, with `~` or the `~` of a leading `~/` replaced by the home folder. */
bool path_expand_home(const char *written, char path[FILE_PATH_BYTES], Error *error);

/* Whether both lead to one ordinary file that exists, through links of either kind. */
bool path_is_same_file(const char *a, const char *b);

/* The same, or neither exists and creating one would create the other. */
bool path_is_same_place(const char *a, const char *b);

/* These two return 0, or the libuv error that the real attempt would meet. */

/* Making a new entry of this name. */
int path_probe_create(const char *path);

/* Opening it to read and write, and creating it if it is not there. */
int path_probe_open(const char *path);

/* Whether the disk that would hold it has no room for this user. */
bool path_disk_is_full(const char *path);
