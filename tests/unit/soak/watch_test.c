/* The soak's own checks must fire when they should, and only then. */
#include <stdlib.h>

#include "server/soak/plan/hand.h"
#include "server/soak/troupe/rounds.h"
#include "server/soak/troupe/stuck.h"
#include "tests/support/check.h"

/* The first frame on which it is called stuck, or 0. It pushes for the first part of each second,
 * and paces along a line of this length. */
static int frame_when_stuck(int pushing_frames, float pace_m, int flags)
{
    StuckWatch watch = {0};
    View view = {.own = {.body = 1, .pawn.flags = flags}};
    for (int frame = 0; frame < 60 * TICK_HZ; frame++) {
        pawn_place(&view.own.pawn, vec2(5 + pace_m * (float)(frame / TICK_HZ % 2), 5));
        Input input = {.move_x = frame % TICK_HZ < pushing_frames ? INPUT_MOVE_FULL : 0};
        if (stuck_watch_update(&watch, &view, input)) {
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
    RoundWatch watch = {0};
    for (int bot = 0; bot < 3; bot++) {
        round_watch_update(&watch, &(View){.events = events, .event_count = 2}, results);
    }
    assert_int_equal(results->totals.rounds, 1);
    assert_int_equal(results->totals.rounds_won, 1);
    assert_int_equal(results->round_ticks.sum, 100);
    free(results);
}

TEST(a_round_that_outlives_its_clock_is_reported_once)
{
    Results *results = results_create(1);
    RoundWatch watch = {0};
    for (Tick tick = 0; tick < 3000; tick++) {
        round_watch_update(&watch, &(View){.tick = tick, .round.phase_end_tick = 500}, results);
    }
    assert_int_equal(results->findings.total, 1);
    assert_string_equal(results->findings.kept[0].invariant, "round_overdue");
    free(results);
}

TEST(a_flood_of_one_violation_hides_no_other)
{
    Results *results = results_create(1);
    for (Tick tick = 0; tick < 1000; tick++) {
        findings_add(&results->findings, "common", tick, "again");
    }
    findings_add(&results->findings, "rare", 1000, "once\nonly");
    assert_int_equal(results->findings.total, 1001);
    assert_string_equal(results->findings.kept[FINDINGS_KEPT_ALIKE].detail, "once only");
    free(results);
}

TEST(two_hands_are_dealt_in_every_pairing)
{
    const Hand skills = {{0, 1}, 2};
    int pairings[2][2] = {0};
    for (int bot = 0; bot < 8; bot++) {
        pairings[bot % 2][hand_deal(&skills, bot, 2)]++;
    }
    assert_memory_equal(pairings, ((int[2][2]){{2, 2}, {2, 2}}), sizeof pairings);
}

TEST(a_long_series_keeps_even_samples_to_its_end)
{
    static Series series;
    for (int second = 0; second <= 3600; second++) {
        if (series_is_due(&series, second)) {
            series_add(&series, (SeriesSample){.game_s = second});
        }
    }
    assert_int_equal(series.count, 3600 / 16);
    for (int i = 0; i < series.count; i++) {
        assert_near(series.samples[i].game_s, 16 * (i + 1), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pushing_within_a_metre_for_ten_seconds_is_stuck),
        cmocka_unit_test(moving_waiting_and_lying_downed_are_not),
        cmocka_unit_test(a_round_counts_once_however_many_bots_see_it),
        cmocka_unit_test(a_round_that_outlives_its_clock_is_reported_once),
        cmocka_unit_test(a_flood_of_one_violation_hides_no_other),
        cmocka_unit_test(two_hands_are_dealt_in_every_pairing),
        cmocka_unit_test(a_long_series_keeps_even_samples_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
