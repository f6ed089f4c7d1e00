/* More is in view than a client may hold. */
#include "protocol/snapshot/snapshot.h"
#include "tests/sim/net/rig/rig.h"

TEST(the_furthest_things_are_left_out_and_counted)
{
    enum { FAR = 1000, NEAR = 20 };
    MatchOptions options = rig_options("empty:100");
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ada", PERFECT_LINK);
    rig_walk_to(rig, guest, vec2(50, 50));
    for (int i = 0; i < FAR; i++) {
        rig_spawn(rig, KIND_MARKER, vec2_add(vec2(50, 50), vec2_from_angle(20, (float)i)));
    }
    EntityId near[NEAR];
    for (int i = 0; i < NEAR; i++) {
        near[i] = rig_spawn(rig, KIND_BARREL, vec2(40.5F + (float)i, 53));
    }
    rig_run(rig, SECONDS(2));
    for (int i = 0; i < NEAR; i++) {
        assert_non_null(view_find(guest->view, near[i]));
    }
    assert_int_equal(guest->view->entity_count, SNAPSHOT_ENTITIES_MAX);
    const uint64_t before = match_counters(rig->match).deferred_entities;
    rig_run(rig, 1);
    assert_int_equal(match_counters(rig->match).deferred_entities - before,
                     1 + FAR + NEAR - SNAPSHOT_ENTITIES_MAX);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_furthest_things_are_left_out_and_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
