/* Follows the match through its hooks, into the log, the event log and the recording. */
#pragma once

#include "server/admin/bans.h"
#include "server/record/recorder.h"
#include "server/status/event_file.h"
#include "server/status/results.h"

typedef struct CommandQueue CommandQueue;

/* Set the first five, and leave the rest zero. */
typedef struct {
    Bans *bans;
    const char *campaign_path;
    MatchWorker worker;
    Results results;
    CommandQueue *commands; /* Takes those from afar. */
    EventFile events;
    Recorder *recorder;
    bool recording_has_date;
    uint64_t refusal_quiet_until_ns;
    int unlogged_refusals;
} MatchObserver;

MatchHooks match_hooks_of(MatchObserver *observer);
