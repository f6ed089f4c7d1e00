#include "shared/ai/awareness.h"

#include "tests/support/check_vec2.h"

static const Stimuli NOTHING = {0};
static const Stimuli ARRIVED = {.arrived = true};

static Decision step(Awareness *awareness, Stimuli stimuli)
{
    const AwarenessParameters parameters = awareness_default_parameters();
    return awareness_step(awareness, &parameters, &stimuli, 1.0F / 60);
}

static double seconds_until(Awareness *awareness, Stimuli stimuli, AwarenessState state)
{
    int ticks = 0;
    for (; awareness->state != state && ticks < 6000; ticks++) {
        step(awareness, stimuli);
    }
    return ticks / 60.0;
}

static Stimuli sight(float range_fraction)
{
    return (Stimuli){.seen = true, .seen_at = {7, 8}, .seen_range_fraction = range_fraction};
}

TEST(detection_is_quicker_up_close)
{
    Awareness near = awareness_make(true);
    Awareness far = awareness_make(true);
    assert_near(seconds_until(&near, sight(0), AWARENESS_CHASE), 0.5, 0.02);
    assert_near(seconds_until(&far, sight(1), AWARENESS_CHASE), 1.4, 0.02);
}

TEST(a_glimpse_drains_at_half_the_pace)
{
    Awareness guard = awareness_make(false);
    for (int tick = 0; tick < 42; tick++) {
        assert_int_equal(step(&guard, sight(1)).intent, INTENT_STARE);
    }
    assert_near(guard.suspicion, 0.5, 1e-4);
    for (int tick = 0; tick < 42; tick++) {
        assert_false(step(&guard, NOTHING).may_attack);
    }
    assert_near(guard.suspicion, 0.25, 1e-4);
    assert_int_equal(step(&guard, NOTHING).intent, INTENT_INVESTIGATE);
}

TEST(a_chase_is_announced_once_then_becomes_a_search_and_a_return)
{
    Awareness guard = awareness_make(true);
    int announcements = 0;
    for (int tick = 0; tick < 120; tick++) {
        announcements += step(&guard, sight(0)).spotted;
    }
    assert_int_equal(announcements, 1);
    assert_true(step(&guard, sight(0)).may_attack);
    assert_false(step(&guard, NOTHING).may_attack);

    AwarenessParameters parameters = awareness_default_parameters();
    assert_near(seconds_until(&guard, NOTHING, AWARENESS_SEARCH), parameters.persist_s, 0.04);
    assert_vec2(guard.focus, 7, 8, 0);
    assert_int_equal(step(&guard, NOTHING).intent, INTENT_PURSUE);
    assert_int_equal(step(&guard, ARRIVED).intent, INTENT_LOOK_AROUND);
    assert_near(seconds_until(&guard, NOTHING, AWARENESS_RETURN), parameters.search_s, 0.04);
    assert_int_equal(step(&guard, NOTHING).intent, INTENT_GO_HOME);
    assert_int_equal(step(&guard, ARRIVED).intent, INTENT_ROUTINE);
    assert_string_equal(awareness_state_name(guard.state), "patrol");
}

TEST(noise_alone_never_starts_a_chase)
{
    Awareness guard = awareness_make(false);
    Decision decision = {0};
    for (int tick = 0; tick < 600; tick++) {
        decision = step(&guard, (Stimuli){.heard = true, .heard_at = {3, 4}, .arrived = true});
        assert_int_equal(guard.state, AWARENESS_SUSPICIOUS);
    }
    assert_int_equal(decision.intent, INTENT_INVESTIGATE);
    assert_vec2(guard.focus, 3, 4, 0);
}

TEST(a_call_or_a_wound_starts_a_search_there)
{
    Awareness told = awareness_make(false);
    Awareness hurt = awareness_make(false);
    assert_int_equal(step(&told, (Stimuli){.told = true, .told_at = {1, 2}}).intent, INTENT_PURSUE);
    assert_false(step(&hurt, (Stimuli){.hurt = true, .hurt_from = {5, 6}}).may_attack);
    assert_int_equal(told.state, AWARENESS_SEARCH);
    assert_int_equal(hurt.state, AWARENESS_SEARCH);
    assert_vec2(told.focus, 1, 2, 0);
    assert_vec2(hurt.focus, 5, 6, 0);
}

TEST(it_gives_up_on_a_place_that_it_cannot_reach)
{
    AwarenessParameters parameters = awareness_default_parameters();
    Awareness guard = awareness_make(false);
    step(&guard, (Stimuli){.heard = true});
    assert_near(seconds_until(&guard, NOTHING, AWARENESS_RETURN),
                parameters.give_up_s + parameters.look_s, 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(detection_is_quicker_up_close),
        cmocka_unit_test(a_glimpse_drains_at_half_the_pace),
        cmocka_unit_test(a_chase_is_announced_once_then_becomes_a_search_and_a_return),
        cmocka_unit_test(noise_alone_never_starts_a_chase),
        cmocka_unit_test(a_call_or_a_wound_starts_a_search_there),
        cmocka_unit_test(it_gives_up_on_a_place_that_it_cannot_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
