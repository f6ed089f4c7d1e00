/* A thing in plain sight does not name the hidden rival who is dealing with it. */
#include "shared/sim/fog.h"
#include "tests/sim/rules/scene.h"

enum { WATCHER, RIVAL };

/* The rival stands in a bush at (30, 20), 10 m from the watcher, and faces them. */
static Scene ambush(void)
{
    Scene scene = scene_floor(64);
    map_add_object(scene.map, MAP_BUSH, vec2(30, 20))->size = vec2(2, 2);
    scene_start(&scene, MODE_DEATHMATCH);
    scene_join(&scene, vec2(20, 20), 0);
    scene_join(&scene, vec2(30, 20), 180);
    scene_reach_play(&scene);
    scene_place(&scene, WATCHER, vec2(20, 20));
    scene_place(&scene, RIVAL, vec2(30, 20));
    return scene;
}

static Event told_next(Scene *scene, EventKind kind)
{
    scene_step_until(scene, kind, 2 * TICK_HZ);
    const Event event = scene_last_event(scene, kind);
    assert_true(event.actor.seat == RIVAL || event.subject.seat == RIVAL);
    Fog *fog = fog_create();
    fog_update(fog, scene->world);
    Event told;
    assert_true(fog_tell(fog, (Viewer){WATCHER, 0}, &event, &told));
    fog_destroy(fog);
    return told;
}

TEST(a_guard_that_grows_suspicious_does_not_say_of_whom)
{
    Scene scene = ambush();
    const EntityId guard = scene_spawn(&scene, "guard 28.5 20 frozen=1");
    assert_int_equal(told_next(&scene, EVENT_SUSPECTED).subject.seat, SEAT_NONE);
    Fog *fog = fog_create();
    fog_update(fog, scene.world);
    assert_int_equal(view_find(fog_view(fog, WATCHER), guard)->subject_seat, SEAT_NONE);
    assert_int_equal(view_find(fog_view(fog, RIVAL), guard)->subject_seat, RIVAL);
    fog_destroy(fog);
    scene_end(&scene);
}

TEST(a_hit_names_the_attacker_only_once_they_are_in_sight)
{
    Scene scene = ambush();
    scene_spawn(&scene, "dummy 28.6 20");
    scene_use(&scene, RIVAL, WEAPON_SWORD);
    const Party hidden = told_next(&scene, EVENT_HIT).actor;
    assert_int_equal(hidden.seat, SEAT_NONE);
    assert_int_equal(hidden.id, ENTITY_NONE);
    scene_step(&scene, TICK_HZ);
    scene_place(&scene, RIVAL, vec2(25, 20));
    scene_use(&scene, RIVAL, WEAPON_BLASTER);
    assert_int_equal(told_next(&scene, EVENT_HIT).actor.seat, RIVAL);
    scene_end(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guard_that_grows_suspicious_does_not_say_of_whom),
        cmocka_unit_test(a_hit_names_the_attacker_only_once_they_are_in_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
