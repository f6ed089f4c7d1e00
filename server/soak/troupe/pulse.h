/* The server's ticks as all the bots together see them: they must keep coming, at their rate. */
#pragma once

#include "server/soak/report/findings.h"
#include "server/soak/troupe/pace.h"

/* What the bots could tell of the server on one frame. Times are from the start of the run. */
typedef struct {
    double now_s;
    bool has_snapshot;
    Tick newest_tick;
    bool has_client;   /* A server with none may stop ticking. */
    bool has_listener; /* A bot that no download or injected fault keeps from the snapshots. */
    bool paused;
} Hearing;

/* All zero but the pace's jitter is a fresh one. */
typedef struct {
    Pace pace;
    Hearing last;
    bool started;
    Tick first_tick;
    double first_s;
    Tick newest_tick;
    double newest_s;
    double awaited_since_s;
    bool has_raced;
    bool has_stalled;
} Pulse;

/* Call once a frame. */
void pulse_update(Pulse *pulse, Hearing hearing, bool is_ending, Findings *findings);

/* For when no more time can be given to a silent server. */
void pulse_give_up(Pulse *pulse, Findings *findings);
