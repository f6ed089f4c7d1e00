/* Each monitor must fire when it should, and only then, on made-up histories. */
#include "server/soak/monitors.h"

#include <stdlib.h>

#include "shared/math/rng.h"
#include "tests/support/check.h"

/* A server and the link from it. In each period the server stands still for the last part. */
typedef struct {
    double run_s;
    double period_s;
    double frozen_s;
    double outage_s; /* The link drops everything for this long, from the second second. */
    double jitter_s;
    bool rests; /* It has no client while it stands still. */
} SentEntityCache;

static double game_s_at(SentEntityCache history, double now_s)
{
    double periods = floor(now_s / history.period_s);
    double running_s = history.period_s - history.frozen_s;
    return periods * running_s + fmin(now_s - periods * history.period_s, running_s);
}

/* The first invariant that the history breaks, or "". */
static const char *verdict_on(SentEntityCache history)
{
    static ViolationLog violations;
    violations = (ViolationLog){0};
    Rng rng = rng_make(1);
    TickMonitor monitor = {.lag.jitter_s = history.jitter_s};
    Tick newest_tick = 0;
    bool is_ending = false;
    for (int frame = 0; !monitor.has_stalled && (!is_ending || tick_monitor_is_undecided(&monitor));
         frame++) {
        double now_s = (double)frame / TICK_HZ;
        double sent_s = fmax(0, now_s - history.jitter_s * rng_range(&rng, 0, 2));
        Tick tick = (Tick)(game_s_at(history, sent_s) * TICK_HZ);
        bool is_lost = now_s > 1 && now_s < 1 + history.outage_s;
        newest_tick = tick > newest_tick && !is_lost ? tick : newest_tick;
        bool has_client =
            !history.rests || fmod(now_s, history.period_s) < history.period_s - history.frozen_s;
        is_ending = now_s >= history.run_s;
        tick_monitor_update(
            &monitor, (TickObservation){now_s, true, newest_tick, has_client, has_client, false},
            is_ending, &violations);
    }
    return violations.kept[0].invariant;
}

TEST(a_link_s_faults_are_not_the_server_s)
{
    assert_string_equal(verdict_on((SentEntityCache){.run_s = 8, .period_s = 1, .outage_s = 4}),
                        "");
    assert_string_equal(verdict_on((SentEntityCache){.run_s = 600, .period_s = 1, .jitter_s = 1}),
                        "");
}

TEST(a_server_may_lose_a_hundredth_of_its_ticks_but_not_a_twentieth)
{
    assert_string_equal(
        verdict_on((SentEntityCache){.run_s = 3600, .period_s = 10, .frozen_s = 0.1}), "");
    assert_string_equal(verdict_on((SentEntityCache){.run_s = 60, .period_s = 2, .frozen_s = 0.1}),
                        "tick_rate_missed");
}

TEST(one_freeze_is_not_averaged_away_by_a_long_run)
{
    assert_string_equal(
        verdict_on((SentEntityCache){.run_s = 3600, .period_s = 3000, .frozen_s = 0.9}), "");
    assert_string_equal(
        verdict_on((SentEntityCache){.run_s = 3600, .period_s = 3000, .frozen_s = 1.2}),
        "tick_rate_missed");
}

TEST(a_short_run_is_held_to_its_length)
{
    assert_string_equal(
        verdict_on((SentEntityCache){.run_s = 2, .period_s = 0.5, .frozen_s = 0.15}),
        "tick_rate_missed");
}

TEST(a_long_silence_is_a_stall_unless_nobody_is_there)
{
    SentEntityCache history = {.run_s = 40, .period_s = 30, .frozen_s = 20};
    assert_string_equal(verdict_on(history), "match_stalled");
    history.rests = true;
    assert_string_equal(verdict_on(history), "");
}

/* Resident memory stays flat throughout. */
static bool has_grown(double (*heap_kib)(double game_s), int run_s)
{
    Results *results = results_create(1);
    TimeSeries *series = &results->series;
    for (int second = 0; second <= run_s; second++) {
        time_series_note_heap(series, 10000 + heap_kib(second));
        if (time_series_is_due(series, second)) {
            time_series_add(series, (TimeSample){.game_s = second,
                                                 .rss_kib = 20000,
                                                 .heap_kib = 10000 + heap_kib(second)});
        }
    }
    memory_check_growth(results);
    bool grew = results->violations.total > 0;
    free(results);
    return grew;
}

static double rounds_come_and_go(double game_s)
{
    return 5 * fmod(game_s, 100);
}

static double a_buffer_doubles_twice(double game_s)
{
    return rounds_come_and_go(game_s) + 512 * (game_s > 900) + 1024 * (game_s > 2500);
}

/* As the buffers of two dozen bots do, over one long round. */
static double buffers_grow_step_by_step(double game_s)
{
    return 256 * floor(game_s / 70);
}

static double a_map_fills_the_heap_again(double game_s)
{
    return fmin(8000, 200 * fmod(game_s, 299));
}

static double a_kibibyte_leaks_each_round(double game_s)
{
    return rounds_come_and_go(game_s) + floor(game_s / 100);
}

static double two_bytes_leak_each_tick(double game_s)
{
    return rounds_come_and_go(game_s) + 2 * TICK_HZ * game_s / 1024;
}

static double it_leaps(double game_s)
{
    return 5000 * (game_s > 330);
}

TEST(a_slow_leak_is_growth_and_a_plateau_is_not)
{
    assert_false(has_grown(rounds_come_and_go, 3600));
    assert_false(has_grown(a_buffer_doubles_twice, 3600));
    assert_false(has_grown(buffers_grow_step_by_step, 720));
    assert_false(has_grown(a_map_fills_the_heap_again, 360));
    assert_true(has_grown(a_kibibyte_leaks_each_round, 24 * 3600));
    assert_true(has_grown(two_bytes_leak_each_tick, 3600));
    assert_true(has_grown(it_leaps, 360));
    assert_false(has_grown(it_leaps, 350));
}

/* The first frame on which it is called stuck, or 0. It pushes for the first part of each second,
 * and paces along a line of this length. */
static int frame_when_stuck(int pushing_frames, float pace_m, int flags)
{
    StuckMonitor monitor = {0};
    View view = {.own = {.body = 1, .pawn.flags = flags}};
    for (int frame = 0; frame < 60 * TICK_HZ; frame++) {
        pawn_place(&view.own.pawn, vec2(5 + pace_m * (float)(frame / TICK_HZ % 2), 5));
        Input input = {.move_x = frame % TICK_HZ < pushing_frames ? INPUT_MOVE_FULL : 0};
        if (stuck_monitor_update(&monitor, &view, input)) {
            return frame;
        }
    }
    return 0;
}

TEST(pushing_within_a_metre_for_ten_seconds_is_stuck)
{
    assert_int_equal(frame_when_stuck(TICK_HZ, 0, 0), 600);
    assert_int_equal(frame_when_stuck(TICK_HZ, 0.9F, 0), 600);
    assert_int_equal(frame_when_stuck(40, 0, 0), 900);
}

TEST(moving_waiting_and_lying_downed_are_not)
{
    assert_int_equal(frame_when_stuck(TICK_HZ, 1.1F, 0), 0);
    assert_int_equal(frame_when_stuck(5, 0, 0), 0);
    assert_int_equal(frame_when_stuck(TICK_HZ, 0, PAWN_DOWNED), 0);
}

TEST(a_round_counts_once_however_many_bots_see_it)
{
    const Event events[] = {{.kind = EVENT_ROUND_START, .tick = 20},
                            {.kind = EVENT_ROUND_END, .tick = 120, .amount = OUTCOME_WON}};
    Results *results = results_create(1);
    RoundMonitor monitor = {0};
    for (int bot = 0; bot < 3; bot++) {
        round_monitor_update(&monitor, &(View){.events = events, .event_count = 2}, results);
    }
    assert_int_equal(results->totals.rounds, 1);
    assert_int_equal(results->totals.rounds_won, 1);
    assert_int_equal(results->round_ticks.sum, 100);
    free(results);
}

TEST(a_round_that_outlives_its_clock_is_reported_once)
{
    Results *results = results_create(1);
    RoundMonitor monitor = {0};
    for (Tick tick = 0; tick < 3000; tick++) {
        round_monitor_update(&monitor, &(View){.tick = tick, .round.phase_end_tick = 500}, results);
    }
    assert_int_equal(results->violations.total, 1);
    assert_string_equal(results->violations.kept[0].invariant, "round_overdue");
    free(results);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_s_faults_are_not_the_server_s),
        cmocka_unit_test(a_server_may_lose_a_hundredth_of_its_ticks_but_not_a_twentieth),
        cmocka_unit_test(one_freeze_is_not_averaged_away_by_a_long_run),
        cmocka_unit_test(a_short_run_is_held_to_its_length),
        cmocka_unit_test(a_long_silence_is_a_stall_unless_nobody_is_there),
        cmocka_unit_test(a_slow_leak_is_growth_and_a_plateau_is_not),
        cmocka_unit_test(pushing_within_a_metre_for_ten_seconds_is_stuck),
        cmocka_unit_test(moving_waiting_and_lying_downed_are_not),
        cmocka_unit_test(a_round_counts_once_however_many_bots_see_it),
        cmocka_unit_test(a_round_that_outlives_its_clock_is_reported_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
