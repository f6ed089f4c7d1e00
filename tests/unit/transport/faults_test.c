#include "protocol/transport/faults.h"

#include "tests/support/check.h"

enum { DRAWS = 100000 };

typedef struct {
    double loss_percent;
    double burst_datagrams;
} Losses;

static Losses measure_losses(Faults faults)
{
    FaultyLink link = faulty_link_make(faults, 1);
    double lost = 0;
    double bursts = 0;
    bool was_lost = false;
    for (int i = 0; i < DRAWS; i++) {
        bool is_lost = faulty_link_draw(&link).copies == 0;
        lost += is_lost;
        bursts += is_lost && !was_lost;
        was_lost = is_lost;
    }
    return (Losses){100 * lost / DRAWS, lost / bursts};
}

TEST(independent_losses_come_at_their_rate)
{
    Losses losses = measure_losses((Faults){.loss_percent = 10});
    assert_near(losses.loss_percent, 10, 0.5);
    assert_near(losses.burst_datagrams, 1 / 0.9, 0.02);
}

TEST(bursts_have_their_length_and_keep_the_rate)
{
    Losses losses = measure_losses((Faults){.loss_percent = 10, .burst_datagrams = 5});
    assert_near(losses.loss_percent, 10, 1);
    assert_near(losses.burst_datagrams, 5, 0.3);
}

TEST(delays_fill_the_jitter_either_side_of_the_latency)
{
    FaultyLink link = faulty_link_make((Faults){.latency_ms = 75, .jitter_ms = 15}, 1);
    double low_ms = INFINITY;
    double high_ms = 0;
    for (int i = 0; i < DRAWS; i++) {
        double delay_ms = (double)faulty_link_draw(&link).delay_ns[0] / 1e6;
        low_ms = fmin(low_ms, delay_ms);
        high_ms = fmax(high_ms, delay_ms);
    }
    assert_near(low_ms, 60, 0.01);
    assert_near(high_ms, 90, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(independent_losses_come_at_their_rate),
        cmocka_unit_test(bursts_have_their_length_and_keep_the_rate),
        cmocka_unit_test(delays_fill_the_jitter_either_side_of_the_latency),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
