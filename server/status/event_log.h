/* The match as JSON lines: who came and went, who saw and killed whom, and how rounds ended. */
#pragma once

#include "server/io/buffer.h"
#include "server/io/journal.h"
#include "server/match/match_options.h"

/* All zero is off, and every call then does nothing. */
typedef struct {
    const char *path;
    uv_file file;
    Journal journal;
    Buffer line;
    Tick tick;
    bool failing;
} EventLog;

/* Appends. The path is borrowed. */
bool event_log_open(EventLog *log, const char *path, Error *error);
void event_log_close(EventLog *log);

void event_log_join(EventLog *log, const MatchPlayer *player, bool returning);
void event_log_leave(EventLog *log, const MatchPlayer *player, Refusal reason);
void event_log_chat(EventLog *log, const ChatLine *line);

/* Whatever of note happened in the world's last step. */
void event_log_tick(EventLog *log, const World *world);
