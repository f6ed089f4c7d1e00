/* A client's three ideas of the server's time, in ticks:
 *
 *       drawn        arriving          input
 *   ------|-- delay ----|---- lead ------|------>
 *
 * `arriving` is the snapshot that is due now. Others are drawn far enough behind it that a later
 * snapshot is nearly always at hand, and inputs run far enough ahead that they reach the server
 * just in time. Each drifts to mend a small error, and jumps to mend a large one. */
#pragma once

#include "shared/game/units.h"

enum {
    PEAK_SPANS = 12,
    PEAK_SPAN_TICKS = 20,
};

/* How high a measurement has been over the last four seconds, not counting one outlier. */
typedef struct {
    float highest[PEAK_SPANS];
    int count;
    int newest;
    int64_t newest_span;
} Peak;

/* All zero is stopped. Offsets are from the local clock. */
typedef struct {
    bool running;
    double local_ticks;
    double arriving_offset;
    double input_offset;
    double drawn_offset;
    Tick newest_tick;
    int late_in_a_row;
    Peak needed_lead;
    Peak needed_delay;
} Clocks;

/* From the first snapshot. */
void clocks_start(Clocks *clocks, uint64_t now_ns, Tick tick, int round_trip_ms);

/* Once for each update, with the newest snapshot's tick, new or not. */
void clocks_advance(Clocks *clocks, uint64_t now_ns, Tick newest_tick, bool is_hidden);

/* The lead that would have left no slack, judging by one report. */
void clocks_note_needed_lead(Clocks *clocks, float ticks);

double clocks_input_time(const Clocks *clocks, uint64_t now_ns);
double clocks_drawn_time(const Clocks *clocks, uint64_t now_ns);
float clocks_lead(const Clocks *clocks);
float clocks_delay(const Clocks *clocks);

/* How far behind our own body, which trails the input clock by a tick, the others are drawn. */
float clocks_rewind(const Clocks *clocks);
