/* Follows the match through its hooks, into the log, the event log and the recording. */
#pragma once

#include "server/admin/bans.h"
#include "server/record/recorder.h"
#include "server/status/event_file.h"
#include "server/status/results.h"

/* Set the first six, and leave the rest zero. */
typedef struct {
    Bans *bans;
    const char *campaign_path;
    MatchWorker worker;
    Results results;
    bool (*take_command)(void *commands, const AdminCaller *caller, const char *line);
    void *commands;
    EventFile events;
    Recorder *recorder;
    bool recording_has_date;
    uint64_t refusal_quiet_until_ns;
    int unlogged_refusals;
} MatchObserver;

MatchHooks match_hooks_of(MatchObserver *observer);
