/* The judgements of tick rate and of memory, on made-up histories. */
#include <stdlib.h>

#include "server/soak/report/growth.h"
#include "server/soak/troupe/pulse.h"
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
} Story;

static double game_s_at(Story story, double now_s)
{
    double periods = floor(now_s / story.period_s);
    double running_s = story.period_s - story.frozen_s;
    return periods * running_s + fmin(now_s - periods * story.period_s, running_s);
}

/* The first invariant that the story breaks, or "". */
static const char *verdict_on(Story story)
{
    static Findings findings;
    findings = (Findings){0};
    Rng rng = rng_make(1);
    Pulse pulse = {.pace.jitter_s = story.jitter_s};
    Tick newest_tick = 0;
    bool is_ending = false;
    for (int frame = 0; !pulse.has_stalled && (!is_ending || pace_is_in_doubt(&pulse.pace));
         frame++) {
        double now_s = (double)frame / TICK_HZ;
        double sent_s = fmax(0, now_s - story.jitter_s * rng_range(&rng, 0, 2));
        Tick tick = (Tick)(game_s_at(story, sent_s) * TICK_HZ);
        bool is_lost = now_s > 1 && now_s < 1 + story.outage_s;
        newest_tick = tick > newest_tick && !is_lost ? tick : newest_tick;
        bool has_client =
            !story.rests || fmod(now_s, story.period_s) < story.period_s - story.frozen_s;
        is_ending = now_s >= story.run_s;
        pulse_update(&pulse, (Hearing){now_s, true, newest_tick, has_client, has_client, false},
                     is_ending, &findings);
    }
    return findings.kept[0].invariant;
}

TEST(a_link_s_faults_are_not_the_server_s)
{
    assert_string_equal(verdict_on((Story){.run_s = 8, .period_s = 1, .outage_s = 4}), "");
    assert_string_equal(verdict_on((Story){.run_s = 600, .period_s = 1, .jitter_s = 1}), "");
}

TEST(a_server_may_lose_a_hundredth_of_its_ticks_but_not_a_twentieth)
{
    assert_string_equal(verdict_on((Story){.run_s = 3600, .period_s = 10, .frozen_s = 0.1}), "");
    assert_string_equal(verdict_on((Story){.run_s = 60, .period_s = 2, .frozen_s = 0.1}),
                        "tick_rate_missed");
}

TEST(one_freeze_is_not_averaged_away_by_a_long_run)
{
    assert_string_equal(verdict_on((Story){.run_s = 3600, .period_s = 3000, .frozen_s = 0.9}), "");
    assert_string_equal(verdict_on((Story){.run_s = 3600, .period_s = 3000, .frozen_s = 1.2}),
                        "tick_rate_missed");
}

TEST(a_short_run_is_held_to_its_length)
{
    assert_string_equal(verdict_on((Story){.run_s = 2, .period_s = 0.5, .frozen_s = 0.15}),
                        "tick_rate_missed");
}

TEST(a_long_silence_is_a_stall_unless_nobody_is_there)
{
    Story story = {.run_s = 40, .period_s = 30, .frozen_s = 20};
    assert_string_equal(verdict_on(story), "match_stalled");
    story.rests = true;
    assert_string_equal(verdict_on(story), "");
}

/* Resident memory stays flat throughout. */
static bool has_grown(double (*heap_kib)(double game_s), int run_s)
{
    static Series series;
    static Findings findings;
    series = (Series){0};
    findings = (Findings){0};
    for (int second = 0; second <= run_s; second++) {
        series_note_heap(&series, 10000 + heap_kib(second));
        if (series_is_due(&series, second)) {
            series_add(&series, (SeriesSample){.game_s = second,
                                               .rss_kib = 20000,
                                               .heap_kib = 10000 + heap_kib(second)});
        }
    }
    growth_check(&series, &findings);
    return findings.total > 0;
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_s_faults_are_not_the_server_s),
        cmocka_unit_test(a_server_may_lose_a_hundredth_of_its_ticks_but_not_a_twentieth),
        cmocka_unit_test(one_freeze_is_not_averaged_away_by_a_long_run),
        cmocka_unit_test(a_short_run_is_held_to_its_length),
        cmocka_unit_test(a_long_silence_is_a_stall_unless_nobody_is_there),
        cmocka_unit_test(a_slow_leak_is_growth_and_a_plateau_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
