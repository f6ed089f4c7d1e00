/* Judges the server's tick rate from when its snapshots arrive. The link can only delay a tick for
 * a while, but a server that skips ticks stays behind the clock for good. */
#pragma once

#include <stdbool.h>

/* A tick newer than any before it, which came at some time between two of the bots' frames. */
typedef struct {
    double game_s;
    double earliest_s;
    double latest_s;
} Arrival;

typedef struct {
    double at_s;
    double lag_s; /* Of game time behind the clock. */
} PaceMark;

typedef struct {
    double from_s;
    double to_s;
    double lost_s;
} Slowdown;

/* All zero but the jitter is a fresh one. */
typedef struct {
    double jitter_s;
    bool started;
    PaceMark first;
    PaceMark recent; /* The start of the span in which the server has done worst. */
    PaceMark latest;
    int doubtful_frames;
} Pace;

void pace_note(Pace *pace, Arrival arrival);

/* Forgets the past, as when a server with no client has had the right to rest. */
void pace_restart(Pace *pace);

/* Call once a frame. True when the server has lost 1 s plus 2% of some span or, once the run `is
 * ending`, 0.25 s plus 5% of it all. It then starts again. */
bool pace_review(Pace *pace, bool is_ending, Slowdown *slowdown);

/* The server seems to be behind, and the next second will tell. */
bool pace_is_in_doubt(const Pace *pace);
