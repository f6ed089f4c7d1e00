/* The match as JSON lines: who came and went, who saw and killed whom, and how rounds ended. */
#pragma once

#include <jansson.h>

#include "server/io/log_queue.h"
#include "server/match/match_types.h"
#include "shared/platform/buffer.h"

/* All zero is off, and every call then does nothing. */
typedef struct {
    const char *path;
    const char *server_name; /* Borrowed. */
    uv_file file;
    LogQueue queue;
    Buffer line;
    Tick tick;
    bool failing;
    bool has_overflowed;
} EventFile;

/* Appends. A new file is for its owner alone, since it holds addresses and chat. The path is
 * borrowed. */
bool event_file_open(EventFile *log, const char *path, Error *error);
void event_file_close(EventFile *log);

void event_file_join(EventFile *log, const MatchPlayer *player, bool returning);
void event_file_leave(EventFile *log, const MatchPlayer *player, Refusal reason);
void event_file_chat(EventFile *log, const ChatLine *line);

/* Whatever of note happened in the world's last step, a result aside. */
void event_file_tick(EventFile *log, const World *world);

/* Any other event. It takes over the reference to `details`, an object whose keys it adds. */
void event_file_add(EventFile *log, const char *event, json_t *details);
