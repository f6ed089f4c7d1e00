/* The file of bans: one address a line, with a note after it. Other servers and an editor may
 * change it too, so each call starts from what it holds now. Every call blocks. */
#pragma once

#include "server/admin/ban_list.h"
#include "server/io/shared_file.h"

/* All zero keeps its bans in memory alone. */
typedef struct {
    char path[FILE_PATH_BYTES];
    Buffer text; /* The whole file, so that a change keeps what was written by hand. */
    int line_count;
    BanList list;
    bool is_verbatim; /* The file's bytes are `text`, so lines can be appended to it. */
    FileStamp stamp;
    uint64_t revision; /* Goes up when `list` changes, other than by ban_file_add's additions. */
} BanFile;

/* A file that is not there yet holds none. */
bool ban_file_open(BanFile *file, const char *path, Error *error);
void ban_file_close(BanFile *file);

/* A file that cannot be read whole leaves the list as it was. */
bool ban_file_refresh(BanFile *file, Error *error);

/* Passes over those that it holds already. */
bool ban_file_add(BanFile *file, const BanList *bans, Error *error);

/* Refuses what is not banned, and a note that several addresses have. */
bool ban_file_remove(BanFile *file, const char *address_or_note, Error *error);
