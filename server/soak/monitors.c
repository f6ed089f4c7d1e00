#include "server/soak/monitors.h"

#include <math.h>
#include <stddef.h>

#include "shared/game/units.h"

/* ---- Tick rate and stalls ---- */

/* A tick newer than any before it, which came at some time between two of the bots' frames. */
typedef struct {
    double game_s;
    double earliest_s;
    double latest_s;
} TickArrival;

typedef struct {
    double from_s;
    double to_s;
    double lost_s;
} Slowdown;

typedef struct {
    double fixed_s;
    double share;
} Tolerance;

static const Tolerance ANY_SPAN = {1, 0.02};
static const Tolerance WHOLE_RUN = {0.25, 0.05}; /* The stricter one in a run of under 25 s. */

/* In frames and not in seconds, so that a soak that was itself held up gets to read its sockets. */
enum { CONFIRM_FRAMES = TICK_HZ };

static double excess_s(LagSample from, LagSample to, double share)
{
    return to.lag_s - from.lag_s - share * (to.at_s - from.at_s);
}

static bool is_behind(const TickLag *lag, LagSample from, Tolerance tolerance)
{
    return excess_s(from, lag->latest, tolerance.share) > tolerance.fixed_s + lag->jitter_s;
}

/* Whatever is unknown about the time of arrival counts in the server's favour. */
static void lag_add(TickLag *lag, TickArrival arrival)
{
    LagSample mark = {arrival.latest_s, arrival.latest_s - arrival.game_s};
    if (!lag->started) {
        lag->first = mark;
        lag->recent = mark;
        lag->started = true;
    }
    if (mark.lag_s < lag->first.lag_s) {
        lag->first.lag_s = mark.lag_s;
    }
    if (excess_s(lag->recent, mark, ANY_SPAN.share) <= 0) {
        lag->recent = mark;
    }
    lag->latest = (LagSample){arrival.latest_s, arrival.earliest_s - arrival.game_s};
}

/* For when a server with no client has had the right to rest. */
static void lag_reset(TickLag *lag)
{
    *lag = (TickLag){.jitter_s = lag->jitter_s};
}

/* True when the server has lost more than a tolerance allows. It then starts again. */
static bool lag_find_slowdown(TickLag *lag, bool is_ending, Slowdown *slowdown)
{
    bool lately = is_behind(lag, lag->recent, ANY_SPAN);
    bool overall = is_ending && is_behind(lag, lag->first, WHOLE_RUN);
    lag->suspect_frames = lately || overall ? lag->suspect_frames + 1 : 0;
    if (lag->suspect_frames < CONFIRM_FRAMES) {
        return false;
    }
    LagSample from = lately ? lag->recent : lag->first;
    *slowdown = (Slowdown){from.at_s, lag->latest.at_s, excess_s(from, lag->latest, 0)};
    lag_reset(lag);
    return true;
}

#define SILENCE_MAX_S 15.0

static void note_tick(TickMonitor *monitor, TickObservation seen)
{
    if (!monitor->started) {
        monitor->started = true;
        monitor->first_tick = seen.newest_tick;
        monitor->first_s = seen.now_s;
    }
    monitor->newest_tick = seen.newest_tick;
    monitor->newest_s = seen.now_s;
    monitor->awaited_since_s = seen.now_s;
    double game_s = (double)(monitor->newest_tick - monitor->first_tick) / TICK_HZ;
    lag_add(&monitor->lag, (TickArrival){game_s, monitor->last.now_s, seen.now_s});
}

static void check_rate(TickMonitor *monitor, bool is_ending, ViolationLog *violations)
{
    Slowdown slowdown;
    if (lag_find_slowdown(&monitor->lag, is_ending, &slowdown)) {
        double span_s = slowdown.to_s - slowdown.from_s;
        violations_add(violations, "tick_rate_missed", monitor->newest_tick,
                       "from %.1f to %.1f s into the run the server ticked at %.1f Hz, not %d, and "
                       "lost %.1f s",
                       slowdown.from_s, slowdown.to_s, TICK_HZ * (1 - slowdown.lost_s / span_s),
                       TICK_HZ, slowdown.lost_s);
    }
    /* No delay can make more ticks arrive than the whole run has had time for. */
    double game_s = (double)(monitor->newest_tick - monitor->first_tick) / TICK_HZ;
    if (!monitor->ran_fast && game_s > 1.02 * monitor->last.now_s + 0.25) {
        monitor->ran_fast = true;
        violations_add(violations, "tick_rate_missed", monitor->newest_tick,
                       "the server ran %.1f s of game time in %.1f s", game_s, monitor->last.now_s);
    }
}

void tick_monitor_update(TickMonitor *monitor, TickObservation seen, bool is_ending,
                         ViolationLog *violations)
{
    if (seen.has_snapshot && (!monitor->started || seen.newest_tick > monitor->newest_tick)) {
        note_tick(monitor, seen);
    }
    monitor->last = seen;
    if (!seen.has_client) {
        lag_reset(&monitor->lag);
    }
    if (!seen.has_listener) {
        monitor->awaited_since_s = seen.now_s;
    }
    check_rate(monitor, is_ending, violations);
    if (monitor->started && seen.now_s > monitor->awaited_since_s + SILENCE_MAX_S) {
        tick_monitor_report_stall(monitor, violations);
    }
}

void tick_monitor_report_stall(TickMonitor *monitor, ViolationLog *violations)
{
    monitor->has_stalled = true;
    violations_add(violations, "match_stalled", monitor->newest_tick,
                   "the server %s %.1f s into the run, and no bot has had a new tick for %.1f s",
                   monitor->last.paused ? "stood paused from" : "went silent", monitor->newest_s,
                   monitor->last.now_s - monitor->newest_s);
}

bool tick_monitor_is_undecided(const TickMonitor *monitor)
{
    return monitor->lag.suspect_frames > 0;
}

/* ---- Rounds ---- */

enum {
    OVERDUE_TICKS = 20 * TICK_HZ /* Longer than the news of a change can take on a live link. */
};

static void count_round(RoundMonitor *monitor, const Event *end, Results *results)
{
    monitor->missed_first_start |= monitor->last_end_tick == 0 && monitor->play_start_tick == 0;
    results->totals.rounds++;
    results->totals.rounds_won += (int)end->amount == OUTCOME_WON;
    if (monitor->play_start_tick > 0 && monitor->play_start_tick < end->tick) {
        histogram_add(&results->round_ticks, end->tick - monitor->play_start_tick);
    }
    monitor->play_start_tick = 0;
    monitor->last_end_tick = end->tick;
}

void round_monitor_update(RoundMonitor *monitor, const View *view, Results *results)
{
    for (int i = 0; i < view->event_count; i++) {
        const Event *event = &view->events[i];
        if (event->kind == EVENT_ROUND_START && event->tick > monitor->last_end_tick) {
            monitor->play_start_tick = event->tick;
        } else if (event->kind == EVENT_ROUND_END && event->tick > monitor->last_end_tick) {
            count_round(monitor, event, results);
        }
    }
    Tick due_tick = view->round.phase_end_tick;
    if (due_tick > monitor->overdue_tick && view->tick > due_tick + OVERDUE_TICKS) {
        monitor->overdue_tick = due_tick;
        violations_add(&results->violations, "round_overdue", view->tick,
                       "round %d goes on 20 s after its clock ran out", view->round.number);
    }
}

/* ---- Stuck bots ---- */

#define STUCK_RADIUS_M 1.0F

enum {
    STUCK_FRAMES = 10 * TICK_HZ,
    /* A longer rest is a choice to wait. A shorter one must not excuse a bot that dithers. */
    REST_FRAMES = TICK_HZ / 2,
};

bool stuck_monitor_update(StuckMonitor *monitor, const View *view, Input input)
{
    Vec2 position = pawn_position(&view->own.pawn);
    bool can_move = view->own.body != ENTITY_NONE && !(view->own.pawn.flags & PAWN_DOWNED);
    bool trying = input.move_x != 0 || input.move_y != 0;
    monitor->trying_frames += trying;
    monitor->resting_frames = trying ? 0 : monitor->resting_frames + 1;
    bool has_moved = !vec2_within(position, monitor->anchor, STUCK_RADIUS_M);
    bool stuck = can_move && !has_moved && monitor->trying_frames >= STUCK_FRAMES;
    if (stuck || !can_move || has_moved || monitor->resting_frames > REST_FRAMES) {
        *monitor = (StuckMonitor){.anchor = position};
    }
    return stuck;
}

/* ---- Memory ---- */

enum {
    WARM_UP_S = 300,
    JUMP_KIB = 4096, /* Buffers still grow to fit the busiest moment yet. */
    /* Those buffers grow in a few steps, and a leak keeps on. So a climb is a rise from each part
     * of the run to the next, bar one, by at least a quarter of the average. */
    CLIMB_PARTS = 12,
    CLIMB_KIB = 128,
    STEP_SHARE_MIN = 4 * (CLIMB_PARTS - 1),
};

/* The first sample after the warm-up. NULL if the run is too short to be judged. */
static const TimeSample *growth_baseline(const TimeSeries *series)
{
    if (series->count == 0 || series->samples[series->count - 1].game_s < GROWTH_RUN_MIN_S) {
        return NULL;
    }
    const TimeSample *warm = series->samples;
    while (warm->game_s < WARM_UP_S) {
        warm++;
    }
    return warm;
}

static bool check_jump(const char *what, double warm_kib, double end_kib, ViolationLog *violations)
{
    bool jumped = end_kib - warm_kib > fmax(JUMP_KIB, warm_kib / 4);
    if (jumped) {
        violations_add(violations, "memory_grew", 0,
                       "%s went from %.0f KiB in the first five minutes to %.0f KiB at the end",
                       what, warm_kib, end_kib);
    }
    return jumped;
}

/* The least is what was never given back, whatever came and went above it. */
static double heap_floor_kib(const TimeSample *samples, int count, int part)
{
    double least = INFINITY;
    for (int i = count * part / CLIMB_PARTS; i < count * (part + 1) / CLIMB_PARTS; i++) {
        least = fmin(least, samples[i].least_heap_kib);
    }
    return least;
}

static void check_climb(const TimeSample *samples, int count, ViolationLog *violations)
{
    double first_kib = heap_floor_kib(samples, count, 0);
    double last_kib = heap_floor_kib(samples, count, CLIMB_PARTS - 1);
    double rise_kib = last_kib - first_kib;
    int pauses = 0;
    for (int part = 1; part < CLIMB_PARTS; part++) {
        pauses += heap_floor_kib(samples, count, part) - heap_floor_kib(samples, count, part - 1) <
                  rise_kib / STEP_SHARE_MIN;
    }
    if (rise_kib > CLIMB_KIB && pauses <= 1) {
        double span_s = samples[count * (CLIMB_PARTS - 1) / CLIMB_PARTS].game_s - samples->game_s;
        violations_add(violations, "memory_grew", 0,
                       "the heap climbed steadily from %.0f KiB to %.0f KiB, %.0f KiB an hour",
                       first_kib, last_kib, rise_kib * 3600 / span_s);
    }
}

void memory_check_growth(Results *results)
{
    const TimeSeries *series = &results->series;
    ViolationLog *violations = &results->violations;
    const TimeSample *warm = growth_baseline(series);
    if (!warm) {
        return;
    }
    results->server.rss.warm_kib = warm->rss_kib;
    results->server.heap.warm_kib = warm->heap_kib;
    const TimeSample *end = &series->samples[series->count - 1];
    double warm_peak_kib = 0; /* The heap empties at each change of map. */
    for (const TimeSample *sample = series->samples; sample <= warm; sample++) {
        warm_peak_kib = fmax(warm_peak_kib, sample->heap_kib);
    }
    if (!check_jump("the heap", warm_peak_kib, end->heap_kib, violations) &&
        !check_jump("resident memory", warm->rss_kib, end->rss_kib, violations)) {
        check_climb(warm, (int)(end - warm) + 1, violations);
    }
}
