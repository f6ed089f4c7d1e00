/* Every bot must play to the end, however well the others fare. */
#include <stdlib.h>

#include "server/match/match.h"
#include "server/soak/troupe/troupe.h"
#include "tests/support/check.h"

typedef struct {
    double duration_s;
    /* From the second second on, and for this long: */
    double unfed_s; /* The second bot gets no frames. */
    double cut_s;   /* Nothing reaches the server, or leaves it. */
} Trouble;

static Results *play(Trouble trouble)
{
    Settings settings = {.bots = 2,
                         .map = "empty:16",
                         .enemies = UNNAMED,
                         .think_every = 1,
                         .duration_s = trouble.duration_s,
                         .is_virtual = true};
    Plan plan = plan_make(&settings, 1);
    MatchOptions options = match_options_defaults();
    options.rotation[0] = (RoundSetup){plan.map, true, MODE_DEATHMATCH};
    options.rotation_count = 1;
    VirtualNetwork *network = virtual_network_create(1);
    Transport *transport = virtual_transport_create(
        network,
        (TransportOptions){.listen = true, .peer_limit = match_peer_limit(options.max_clients)});
    Error error;
    Match *match = match_create(&options, transport, &error);
    Results *results = results_create(1);
    Route route = {.server = transport_address(transport), .network = network};
    Troupe *troupe = troupe_create(&plan, route, results, NS_PER_S, &error);
    for (uint64_t frame = 1; !troupe_is_done(troupe); frame++) {
        uint64_t now_ns = NS_PER_S + frame * NS_PER_S / TICK_HZ;
        double since_s = (double)frame / TICK_HZ - 1;
        Faults faults = {.partitioned = since_s > 0 && since_s < trouble.cut_s};
        virtual_transport_set_faults(transport, faults, faults);
        match_tick(match, now_ns);
        troupe_play(troupe, 0, now_ns);
        if (since_s <= 0 || since_s >= trouble.unfed_s) {
            troupe_play(troupe, 1, now_ns);
        }
        troupe_review(troupe, now_ns);
    }
    troupe_destroy(troupe);
    match_destroy(match);
    transport_destroy(transport);
    virtual_network_destroy(network);
    return results;
}

static void expect_findings(Trouble trouble, int count, const char *first)
{
    Results *results = play(trouble);
    assert_int_equal(results->findings.total, count);
    assert_string_equal(results->findings.kept[0].invariant, first);
    free(results);
}

TEST(a_run_waits_for_a_bot_that_is_behind_at_its_end)
{
    expect_findings((Trouble){.duration_s = 3, .unfed_s = 3}, 0, "");
    expect_findings((Trouble){.duration_s = 3, .unfed_s = 1000}, 1, "bot_out_of_step");
}

TEST(a_drop_counts_once_whether_or_not_the_bot_gets_back)
{
    expect_findings((Trouble){.duration_s = 20, .cut_s = 4}, 0, "");
    expect_findings((Trouble){.duration_s = 20, .cut_s = 6}, 2, "bot_dropped");
    expect_findings((Trouble){.duration_s = 20, .cut_s = 1000}, 3,
                    "bot_dropped"); /* And a stall. */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_waits_for_a_bot_that_is_behind_at_its_end),
        cmocka_unit_test(a_drop_counts_once_whether_or_not_the_bot_gets_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
