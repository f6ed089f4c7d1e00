#include "protocol/session/timeline.h"

#include "tests/support/check.h"

enum { WALKER = 1 << 16 | 3 };

static void add(Timeline *timeline, Tick tick, EntityId id, EntityState state)
{
    Frame frame = {0};
    frame_reset(&frame, tick, FIELD_COUNT);
    state.kind = KIND_GUARD;
    frame_add(&frame, id, state.fields);
    timeline_add(timeline, &frame, false);
    frame_release(&frame);
}

static Sample sample_at(Timeline *timeline, double ticks)
{
    return timeline_sample(timeline, moment_at(ticks), (Weather){0});
}

TEST(a_gap_is_bridged_and_facing_turns_the_short_way)
{
    Timeline timeline = {0};
    add(&timeline, 10, WALKER,
        (EntityState){.x_mm = 1000, .step_x_mm = 100, .facing_decideg = 3500});
    add(&timeline, 14, WALKER,
        (EntityState){.x_mm = 1400, .step_x_mm = 100, .facing_decideg = 300});
    add(&timeline, 14, WALKER, (EntityState){.x_mm = 9000});
    add(&timeline, 12, WALKER, (EntityState){.x_mm = 9000});
    Sample sample = sample_at(&timeline, 12.5);
    assert_int_equal(sample.quality, SAMPLE_INTERPOLATED);
    assert_near(sample.entities[0].position.x, 1.25, 1e-6);
    assert_near(sample.entities[0].facing_deg, 15, 1e-4);
    timeline_release(&timeline);
}

TEST(extrapolation_stops_after_a_tenth_of_a_second)
{
    Timeline timeline = {0};
    add(&timeline, 10, WALKER, (EntityState){.x_mm = 1000, .step_x_mm = 100});
    Sample sample = sample_at(&timeline, 12);
    assert_int_equal(sample.quality, SAMPLE_EXTRAPOLATED);
    assert_near(sample.entities[0].position.x, 1.2, 1e-6);
    sample = sample_at(&timeline, 500);
    assert_int_equal(sample.quality, SAMPLE_FROZEN);
    assert_near(sample.entities[0].position.x, 1.6, 1e-6);
    timeline_release(&timeline);
}

TEST(a_teleport_or_a_new_life_is_never_blended)
{
    static const EntityId LATER_IDS[] = {WALKER, WALKER + (1 << 16)};
    for (int i = 0; i < 2; i++) {
        Timeline timeline = {0};
        add(&timeline, 10, WALKER, (EntityState){.x_mm = 1000});
        add(&timeline, 11, LATER_IDS[i], (EntityState){.x_mm = i == 0 ? 9000 : 1500});
        assert_near(sample_at(&timeline, 10.9).entities[0].position.x, 1, 1e-6);
        assert_near(sample_at(&timeline, 11).entities[0].position.x, i == 0 ? 9 : 1.5, 1e-6);
        timeline_release(&timeline);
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
