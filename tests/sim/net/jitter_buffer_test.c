#include "protocol/session/jitter_buffer.h"

#include "tests/support/check.h"

enum { WALKER = 1 << 16 | 3 };

static void add(JitterBuffer *buffer, Tick tick, EntityId id, EntityState state)
{
    Frame frame = {0};
    frame_reset(&frame, tick, FIELD_COUNT);
    state.kind = KIND_GUARD;
    frame_add(&frame, id, state.fields);
    jitter_buffer_add(buffer, &frame, false);
    frame_release(&frame);
}

static Sample sample_at(JitterBuffer *buffer, double ticks)
{
    return jitter_buffer_sample(buffer, moment_at(ticks), (Weather){0});
}

TEST(a_gap_is_bridged_and_facing_turns_the_short_way)
{
    JitterBuffer buffer = {0};
    add(&buffer, 10, WALKER, (EntityState){.x_mm = 1000, .step_x_mm = 100, .facing_decideg = 3500});
    add(&buffer, 14, WALKER, (EntityState){.x_mm = 1400, .step_x_mm = 100, .facing_decideg = 300});
    add(&buffer, 14, WALKER, (EntityState){.x_mm = 9000});
    add(&buffer, 12, WALKER, (EntityState){.x_mm = 9000});
    Sample sample = sample_at(&buffer, 12.5);
    assert_int_equal(sample.quality, SAMPLE_INTERPOLATED);
    assert_near(sample.entities[0].position.x, 1.25, 1e-6);
    assert_near(sample.entities[0].facing_deg, 15, 1e-4);
    jitter_buffer_release(&buffer);
}

TEST(extrapolation_stops_after_a_tenth_of_a_second)
{
    JitterBuffer buffer = {0};
    add(&buffer, 10, WALKER, (EntityState){.x_mm = 1000, .step_x_mm = 100});
    Sample sample = sample_at(&buffer, 12);
    assert_int_equal(sample.quality, SAMPLE_EXTRAPOLATED);
    assert_near(sample.entities[0].position.x, 1.2, 1e-6);
    sample = sample_at(&buffer, 500);
    assert_int_equal(sample.quality, SAMPLE_FROZEN);
    assert_near(sample.entities[0].position.x, 1.6, 1e-6);
    jitter_buffer_release(&buffer);
}

TEST(a_teleport_or_a_new_life_is_never_blended)
{
    static const EntityId LATER_IDS[] = {WALKER, WALKER + (1 << 16)};
    for (int i = 0; i < 2; i++) {
        JitterBuffer buffer = {0};
        add(&buffer, 10, WALKER, (EntityState){.x_mm = 1000});
        add(&buffer, 11, LATER_IDS[i], (EntityState){.x_mm = i == 0 ? 9000 : 1500});
        assert_near(sample_at(&buffer, 10.9).entities[0].position.x, 1, 1e-6);
        assert_near(sample_at(&buffer, 11).entities[0].position.x, i == 0 ? 9 : 1.5, 1e-6);
        jitter_buffer_release(&buffer);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_is_bridged_and_facing_turns_the_short_way),
        cmocka_unit_test(extrapolation_stops_after_a_tenth_of_a_second),
        cmocka_unit_test(a_teleport_or_a_new_life_is_never_blended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
