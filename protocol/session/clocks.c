#include "protocol/session/clocks.h"

#include <math.h>

#include "shared/math/scalar.h"

/* All in ticks. */
#define JUMP_ERROR 12.0
#define LEAD_SPARE 0.3F
#define LEAD_MAX 100.0F
#define DELAY_SPARE 0.5F
#define DELAY_MIN 1.25F
#define DELAY_MAX 20.0F

/* Before any report, a long link is taken to be a rough one. */
#define FIRST_LEAD_FACTOR 1.3F

/* Shares of an error that are mended on each tick. */
#define ARRIVAL_GAIN 0.04
#define DRIFT_GAIN 0.06F
#define HURRY_GAIN 0.2F /* Inputs that are late are lost, so their clock catches up faster. */

/* A clock never runs more than this much fast or slow. */
#define DRIFT_MAX 0.3F

enum {
    /* One old snapshot proves nothing: it may have sat in a buffer while we were busy. */
    LATE_BEFORE_JUMP = 4
};

static void peak_note(Peak *peak, float value, double now_ticks)
{
    int64_t span = (int64_t)(now_ticks / PEAK_SPAN_TICKS);
    if (peak->count > 0 && span == peak->newest_span) {
        peak->highest[peak->newest] = maxf(peak->highest[peak->newest], value);
        return;
    }
    peak->newest = peak->count < PEAK_SPANS ? peak->count++ : (peak->newest + 1) % PEAK_SPANS;
    peak->newest_span = span;
    peak->highest[peak->newest] = value;
}

/* The second highest of the spans' highest values. It is the highest while there are too few to
 * call one an outlier, and `fallback` while there are none. */
static float peak_level(const Peak *peak, float fallback)
{
    if (peak->count == 0) {
        return fallback;
    }
    float first = -INFINITY;
    float second = -INFINITY;
    for (int i = 0; i < peak->count; i++) {
        second = maxf(second, minf(first, peak->highest[i]));
        first = maxf(first, peak->highest[i]);
    }
    return peak->count < PEAK_SPANS / 2 ? first : second;
}

static double ticks_of(uint64_t ns)
{
    return (double)ns * (TICK_HZ / 1e9);
}

static double wanted_input_offset(const Clocks *clocks)
{
    float lead = peak_level(&clocks->needed_lead, 0) + LEAD_SPARE;
    return clocks->arriving_offset + clampf(lead, 0, LEAD_MAX);
}

static double wanted_drawn_offset(const Clocks *clocks)
{
    float delay = peak_level(&clocks->needed_delay, DELAY_MIN) + DELAY_SPARE;
    return clocks->arriving_offset - clampf(delay, DELAY_MIN, DELAY_MAX);
}

void clocks_start(Clocks *clocks, uint64_t now_ns, Tick tick, int round_trip_ms)
{
    *clocks = (Clocks){.running = true,
                       .local_ticks = ticks_of(now_ns),
                       .arriving_offset = (double)tick - ticks_of(now_ns),
                       .newest_tick = tick};
    clocks_note_needed_lead(clocks, (float)round_trip_ms * TICK_HZ / 1000 * FIRST_LEAD_FACTOR + 1);
    clocks->input_offset = wanted_input_offset(clocks);
    clocks->drawn_offset = wanted_drawn_offset(clocks);
}

static void note_arrival(Clocks *clocks, Tick tick)
{
    double error = (double)tick - clocks->local_ticks - clocks->arriving_offset;
    clocks->newest_tick = tick;
    clocks->late_in_a_row = error < -JUMP_ERROR ? clocks->late_in_a_row + 1 : 0;
    if (error > JUMP_ERROR || clocks->late_in_a_row >= LATE_BEFORE_JUMP) {
        clocks->arriving_offset += error;
        clocks->late_in_a_row = 0;
        clocks->needed_delay = (Peak){0};
    } else if (clocks->late_in_a_row == 0) {
        clocks->arriving_offset += error * ARRIVAL_GAIN;
    }
}

static double steer(double offset, double wanted, float gain, float elapsed_ticks)
{
    if (fabs(wanted - offset) > JUMP_ERROR) {
        return wanted;
    }
    float drift = clampf((float)(wanted - offset) * gain, -DRIFT_MAX, DRIFT_MAX);
    return offset + drift * minf(elapsed_ticks, 1 / gain);
}

void clocks_advance(Clocks *clocks, uint64_t now_ns, Tick newest_tick, bool is_hidden)
{
    float elapsed_ticks = maxf((float)(ticks_of(now_ns) - clocks->local_ticks), 0);
    clocks->local_ticks = ticks_of(now_ns);
    double staleness = clocks->local_ticks + clocks->arriving_offset - (double)newest_tick;
    if (newest_tick != clocks->newest_tick) {
        note_arrival(clocks, newest_tick);
    }
    /* No delay would have bridged an outage, so it teaches nothing. Nor do the few snapshots
     * that a hidden page is sent. */
    if (staleness < JUMP_ERROR && !is_hidden) {
        peak_note(&clocks->needed_delay, (float)staleness, clocks->local_ticks);
    }
    double wanted = wanted_input_offset(clocks);
    float gain = wanted > clocks->input_offset + 1 ? HURRY_GAIN : DRIFT_GAIN;
    clocks->input_offset = steer(clocks->input_offset, wanted, gain, elapsed_ticks);
    clocks->drawn_offset =
        steer(clocks->drawn_offset, wanted_drawn_offset(clocks), DRIFT_GAIN, elapsed_ticks);
}

void clocks_note_needed_lead(Clocks *clocks, float ticks)
{
    peak_note(&clocks->needed_lead, ticks, clocks->local_ticks);
}

double clocks_input_time(const Clocks *clocks, uint64_t now_ns)
{
    return ticks_of(now_ns) + clocks->input_offset;
}

double clocks_drawn_time(const Clocks *clocks, uint64_t now_ns)
{
    return ticks_of(now_ns) + clocks->drawn_offset;
}

float clocks_lead(const Clocks *clocks)
{
    return (float)(clocks->input_offset - clocks->arriving_offset);
}

float clocks_delay(const Clocks *clocks)
{
    return (float)(clocks->arriving_offset - clocks->drawn_offset);
}

float clocks_rewind(const Clocks *clocks)
{
    return (float)(clocks->input_offset - 1 - clocks->drawn_offset);
}
