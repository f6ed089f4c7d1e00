/* The checks that every kind of run can make, because they need no access to the world. */
#pragma once

#include <stdbool.h>

#include "server/soak/results.h"
#include "shared/game/input.h"
#include "shared/game/view.h"

/* ---- Tick rate and stalls, as all the bots together see them ---- */

typedef struct {
    double at_s;
    double lag_s; /* Of game time behind the clock. */
} LagSample;

/* The link can only delay a tick for a while, but a server that skips ticks stays behind the clock
 * for good. */
typedef struct {
    double jitter_s;
    bool started;
    LagSample first;
    LagSample recent; /* The start of the span in which the server has done worst. */
    LagSample latest;
    int suspect_frames;
} TickLag;

/* What the bots could tell of the server on one frame. Times are from the start of the run. */
typedef struct {
    double now_s;
    bool has_snapshot;
    Tick newest_tick;
    bool has_client;   /* A server with none may stop ticking. */
    bool has_listener; /* A bot that no download or injected fault keeps from the snapshots. */
    bool paused;
} TickObservation;

/* All zero but `lag.jitter_s` is a fresh one. */
typedef struct {
    TickLag lag;
    TickObservation last;
    bool started;
    Tick first_tick;
    double first_s;
    Tick newest_tick;
    double newest_s;
    double awaited_since_s;
    bool ran_fast;
    bool has_stalled;
} TickMonitor;

/* Call once a frame. */
void tick_monitor_update(TickMonitor *monitor, TickObservation seen, bool is_ending,
                         ViolationLog *violations);

/* For when no more time can be given to a silent server. */
void tick_monitor_report_stall(TickMonitor *monitor, ViolationLog *violations);

/* The server seems to be behind, and the next second will tell. */
bool tick_monitor_is_undecided(const TickMonitor *monitor);

/* ---- Rounds, each counted once from all the bots' views ---- */

/* All zero is a fresh one. */
typedef struct {
    Tick play_start_tick; /* 0 between rounds. */
    Tick last_end_tick;
    Tick overdue_tick;       /* The last clock that was reported as not kept. */
    bool missed_first_start; /* Of the rounds that were counted. */
} RoundMonitor;

void round_monitor_update(RoundMonitor *monitor, const View *view, Results *results);

/* ---- A bot that keeps trying to move, yet stays within 1 m for 10 s ---- */

/* All zero is a fresh one. */
typedef struct {
    Vec2 anchor;
    int trying_frames;
    int resting_frames;
} StuckMonitor;

/* Call once a tick. True when the 10 s are up, after which it starts again. */
bool stuck_monitor_update(StuckMonitor *monitor, const View *view, Input input);

/* ---- The server's memory ---- */

enum { GROWTH_RUN_MIN_S = 360 };

/* After the warm-up, it is a violation for resident memory or the heap to grow by a quarter and by
 * 4 MiB, and for the heap to climb steadily, by much less. Fills in `warm_kib`. For a run that has
 * the server's memory to itself; a shorter one than GROWTH_RUN_MIN_S is not judged. */
void memory_check_growth(Results *results);
