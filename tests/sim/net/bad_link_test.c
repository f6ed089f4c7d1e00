/* Sixteen bots in a deathmatch, over links of several kinds. */
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/platform/histogram.h"
#include "tests/sim/net/rig/rig.h"

enum { BOTS = 16 };

typedef struct {
    Histogram error_um;
    double interpolated_share;
    double down_bytes_per_client_s;
    int deaths;
    MatchCounters server;
} Figures;

static void note_error(void *figures, float error_m)
{
    histogram_add(&((Figures *)figures)->error_um, (uint64_t)(error_m * 1e6F));
}

static SessionStats total_of(const Rig *rig)
{
    SessionStats total = {0};
    for (int i = 0; i < rig->guest_count; i++) {
        SessionStats stats = session_stats(rig->guests[i].session);
        total.bytes_down += stats.bytes_down;
        total.frames_interpolated += stats.frames_interpolated;
        total.frames_extrapolated += stats.frames_extrapolated + stats.frames_frozen;
    }
    return total;
}

static void seat_bots(Rig *rig, Faults faults, Figures *figures)
{
    SessionOptions options = {
        .name = "bot", .patient = true, .hooks = {.context = figures, .on_prediction = note_error}};
    for (int i = 0; i < BOTS; i++) {
        Guest *guest = rig_add_guest(rig, options, faults);
        guest->bot = bot_create(BRAIN_DEFAULT, SKILL_NORMAL, (uint64_t)i);
        /* Screens that are not quite 60 Hz meet every phase of the server's tick. */
        guest->frame_ns = RIG_TICK_NS - 8000 * (uint64_t)(i + 1);
    }
    for (int i = 0; i < BOTS; i++) {
        rig_await(rig, &rig->guests[i], SESSION_PLAYING, SECONDS(60));
    }
}

static Figures *play(Faults faults, int seconds)
{
    MatchOptions options = rig_options("random:48");
    options.enemies = 8;
    options.tuning.round_protection = tuning_defaults().round_protection;
    Rig *rig = rig_create(&options);
    Figures *figures = NEW(Figures);
    seat_bots(rig, faults, figures);
    SessionStats before = total_of(rig);
    rig_run(rig, SECONDS(seconds));
    SessionStats after = total_of(rig);

    double interpolated = (double)(after.frames_interpolated - before.frames_interpolated);
    double guessed = (double)(after.frames_extrapolated - before.frames_extrapolated);
    figures->interpolated_share = interpolated / (interpolated + guessed);
    figures->down_bytes_per_client_s =
        (double)(after.bytes_down - before.bytes_down) / BOTS / seconds;
    figures->server = match_counters(rig->match);
    for (int i = 0; i < BOTS; i++) {
        figures->deaths += rig_standing(rig, &rig->guests[i])->deaths;
    }
    print_message("error p50 %.4f m, p99 %.4f m; interpolated %.2f%%; %.0f B/s; %d deaths; "
                  "%.2f%% of inputs missed\n",
                  (double)histogram_quantile(&figures->error_um, 0.5) / 1e6,
                  (double)histogram_quantile(&figures->error_um, 0.99) / 1e6,
                  100 * figures->interpolated_share, figures->down_bytes_per_client_s,
                  figures->deaths,
                  100 * (double)figures->server.missed_inputs / (double)figures->server.snapshots);
    rig_destroy(rig);
    return figures;
}

static void assert_match_went_on(const Figures *figures)
{
    assert_int_equal(figures->server.clients, BOTS);
    assert_int_equal(figures->server.drops, 0);
    assert_int_equal(figures->server.mismatches, 0);
    assert_true(figures->deaths > 0);
}

TEST(a_clean_link_predicts_exactly_within_its_byte_budget)
{
    Figures *figures = play(PERFECT_LINK, 15);
    assert_match_went_on(figures);
    assert_int_equal(histogram_quantile(&figures->error_um, 0.9), 0);
    assert_true(figures->interpolated_share > 0.999);
    assert_true(figures->down_bytes_per_client_s <= 4740);
    free(figures);
}

TEST(bad_wifi_is_predicted_and_interpolated)
{
    Figures *figures = play((Faults){.latency_ms = 75, .jitter_ms = 15, .loss_percent = 10}, 60);
    assert_match_went_on(figures);
    assert_true(histogram_quantile(&figures->error_um, 0.5) < 2000);
    assert_true(histogram_quantile(&figures->error_um, 0.99) < 250000);
    assert_true(figures->interpolated_share >= 0.99);
    free(figures);
}

TEST(a_dreadful_link_drops_nobody)
{
    Figures *figures = play((Faults){.latency_ms = 250, .loss_percent = 30}, 15);
    assert_match_went_on(figures);
    free(figures);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clean_link_predicts_exactly_within_its_byte_budget),
        cmocka_unit_test(bad_wifi_is_predicted_and_interpolated),
        cmocka_unit_test(a_dreadful_link_drops_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
