/* Addresses that may not join. A ban is in force at once, whatever the disk does. The file is read
 * and written on libuv's pool, one request at a time and in order. */
#pragma once

#include "server/admin/ban_file.h"
#include "server/io/file_watch.h"

/* Called on the loop, perhaps before the request returns. `failure` is NULL on success. */
typedef void BansDone(void *context, const Error *failure);

typedef struct BanRequest BanRequest;

/* All zero keeps its bans in memory alone. */
typedef struct {
    char path[FILE_PATH_BYTES];
    BanList saved;   /* The loop's copy of the file's list. */
    BanList unsaved; /* Every request tries again to save these. */
    BanFile file;    /* Belongs to the pool while there is a request. */
    BanRequest *requests;
    bool is_failing;
    uv_loop_t *loop;
    FileWatch watch;
    void (*on_reread)(void *context);
    void *context;
} Bans;

/* A file that is not there yet holds none. An empty path keeps none. */
bool bans_open(Bans *bans, const char *path, Error *error);

/* Call it once the loop has ended. */
void bans_close(Bans *bans);

/* From now on requests do not block, and changes that others make to the file take effect, each
 * followed by `on_reread`. */
void bans_follow(Bans *bans, uv_loop_t *loop, void (*on_reread)(void *context), void *context);

bool bans_include(const Bans *bans, Host host);

/* Puts a ban in force, unless there are too many. bans_sync saves it. */
bool bans_add(Bans *bans, const Ban *ban, Error *error);

/* Reads the file if it has changed, and saves what is unsaved. With no `done`, a failure is
 * logged, and calling often costs nothing more. */
void bans_sync(Bans *bans, BansDone *done, void *context);

void bans_remove(Bans *bans, const char *address_or_note, BansDone *done, void *context);

/* A copy that has no file, for another thread to list. */
void bans_copy(Bans *copy, const Bans *bans);
void bans_write(const Bans *bans, Buffer *out);
