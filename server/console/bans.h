/* Addresses that may not join. Their file has one a line, with a note after it, and every change
 * is on the disk before it takes effect. */
#pragma once

#include <stdint.h>

#include "server/io/buffer.h"
#include "shared/cli/file.h"

enum {
    BANS_MAX = 10000,
    BAN_NOTE_BYTES = 128,
};

typedef struct {
    uint32_t ip;
    char note[BAN_NOTE_BYTES]; /* The player's name, unless someone has edited the file. */
    int line_number;
} Ban;

typedef struct {
    char path[FILE_PATH_BYTES]; /* Empty if they are not kept. */
    Buffer text; /* The whole file, so that a change keeps what was written by hand. */
    int line_count;
    Ban *items;
    int count;
    int capacity;
} Bans;

/* With or without the port that `status` and the log show after it. */
bool bans_read_address(const char *text, uint32_t *ip);

/* A file that is not there yet holds none. */
bool bans_open(Bans *bans, const char *path, Error *error);
void bans_close(Bans *bans);

bool bans_include(const Bans *bans, uint32_t ip);

/* Each starts from what the file holds now, which another server or an editor may have changed. */
bool bans_add(Bans *bans, uint32_t ip, const char *note, Error *error);
bool bans_remove(Bans *bans, const char *address_or_note, Error *error);

void bans_write(const Bans *bans, Buffer *out);
