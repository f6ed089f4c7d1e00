/* Every bot must play to the end, however well the others fare. */
#include "server/soak/load_generator.h"

#include <stdlib.h>

#include "server/match/match.h"
#include "tests/support/check.h"

typedef struct {
    double duration_s;
    /* From the second second on, and for this long: */
    double frozen_s; /* The second bot gets no frames. */
    double cut_s;    /* Nothing reaches the server, or leaves it. */
} Outage;

static Results *play(Outage outage)
{
    SoakSettings settings = {.bots = 2,
                             .map = "empty:16",
                             .enemies = UNSET,
                             .think_every = 1,
                             .duration_s = outage.duration_s,
                             .is_virtual = true};
    Scenario scenario = scenario_make(&settings, 1);
    MatchOptions options = match_options_defaults();
    options.rotation[0] = (RoundSetup){scenario.map, true, MODE_DEATHMATCH};
    options.rotation_count = 1;
    VirtualNetwork *network = virtual_network_create(1);
    Transport *transport = virtual_transport_create(
        network,
        (TransportOptions){.listen = true, .peer_limit = match_peer_limit(options.max_clients)});
    Error error;
    Match *match = match_create(&options, transport, &error);
    Results *results = results_create(1);
    LoadTarget target = {.server = transport_address(transport), .network = network};
    LoadGenerator *load = load_generator_create(&scenario, target, results, NS_PER_S, &error);
    for (uint64_t frame = 1; !load_generator_is_done(load); frame++) {
        uint64_t now_ns = NS_PER_S + frame * NS_PER_S / TICK_HZ;
        double since_s = (double)frame / TICK_HZ - 1;
        Faults faults = {.partitioned = since_s > 0 && since_s < outage.cut_s};
        virtual_transport_set_faults(transport, faults, faults);
        match_tick(match, now_ns);
        load_generator_step_bot(load, 0, now_ns);
        if (since_s <= 0 || since_s >= outage.frozen_s) {
            load_generator_step_bot(load, 1, now_ns);
        }
        load_generator_end_frame(load, now_ns);
    }
    load_generator_destroy(load);
    match_destroy(match);
    transport_destroy(transport);
    virtual_network_destroy(network);
    return results;
}

static void expect_violations(Outage outage, int count, const char *first)
{
    Results *results = play(outage);
    assert_int_equal(results->violations.total, count);
    assert_string_equal(results->violations.kept[0].invariant, first);
    free(results);
}

TEST(a_run_waits_for_a_bot_that_is_behind_at_its_end)
{
    expect_violations((Outage){.duration_s = 3, .frozen_s = 3}, 0, "");
    expect_violations((Outage){.duration_s = 3, .frozen_s = 1000}, 1, "bot_out_of_step");
}

TEST(a_drop_counts_once_whether_or_not_the_bot_gets_back)
{
    expect_violations((Outage){.duration_s = 20, .cut_s = 4}, 0, "");
    expect_violations((Outage){.duration_s = 20, .cut_s = 6}, 2, "bot_dropped");
    expect_violations((Outage){.duration_s = 20, .cut_s = 1000}, 3,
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
