/* The rules hold for everything that exists, however much of it is in one place. */
#include "server/maps/map_check.h"
#include "shared/base/memory.h"
#include "shared/sim/fog.h"
#include "tests/sim/rules/scene.h"

/* The `index`th place of a square lattice round the centre. */
static Vec2 lattice(Vec2 centre, int side, float spacing_m, int index)
{
    const int row = index / side;
    const float middle = (float)(side - 1) / 2;
    return vec2_add_scaled(centre, vec2((float)(index % side) - middle, (float)row - middle),
                           spacing_m);
}

TEST(a_blast_hurts_all_of_600_dummies)
{
    Scene scene = scene_range(64);
    EntityId dummies[600];
    for (int i = 0; i < COUNT_OF(dummies); i++) {
        const Vec2 at = lattice(vec2(20, 20), 25, 0.1F, i);
        dummies[i] = scene_spawn(&scene, "dummy %f %f", at.x, at.y);
    }
    const int full_health = scene_health(&scene, dummies[0]);
    scene_spawn(&scene, "grenade 20 20 fuse=0");
    scene_step_until(&scene, EVENT_BLAST, 2);
    int unhurt = 0;
    for (int i = 0; i < COUNT_OF(dummies); i++) {
        unhurt += scene_health(&scene, dummies[i]) == full_health;
    }
    assert_int_equal(unhurt, 0);
    scene_end(&scene);
}

TEST(a_blast_is_heard_by_exactly_those_of_900_guards_who_are_in_range)
{
    Scene scene = scene_range(64);
    const Vec2 centre = {32, 32};
    EntityId guards[900];
    for (int i = 0; i < COUNT_OF(guards); i++) {
        const Vec2 at = lattice(centre, 30, 1, i);
        guards[i] = scene_spawn(&scene, "guard %f %f frozen=1", at.x, at.y);
    }
    scene_spawn(&scene, "grenade 32 32 fuse=0");
    scene_step_until(&scene, EVENT_BLAST, 2);
    scene_step(&scene, 1);
    int wrong = 0;
    for (int i = 0; i < COUNT_OF(guards); i++) {
        if (scene_has(&scene, guards[i])) {
            const float distance_m = vec2_distance(centre, lattice(centre, 30, 1, i));
            const bool stirred = scene_entity(&scene, guards[i]).state != AWARENESS_IDLE;
            wrong += stirred != (distance_m <= scene.tuning.grenade_noise);
        }
    }
    assert_int_equal(wrong, 0);
    scene_end(&scene);
}

TEST(each_of_600_guards_sees_all_of_600_markers_and_the_player_among_them)
{
    Scene scene = scene_range(64);
    EntityId guards[600];
    for (int i = 0; i < COUNT_OF(guards); i++) {
        const Vec2 at = lattice(vec2(20, 20), 25, 0.04F, i);
        guards[i] = scene_spawn(&scene, "guard %f %f frozen=1", at.x, at.y);
        scene_spawn(&scene, "marker %f %f", at.x + 6, at.y);
    }
    const int seat = scene_join(&scene, vec2(28, 20), 0);
    scene_spawn(&scene, "marker 10 20");
    scene_step(&scene, 1);
    int blind = 0;
    for (int i = 0; i < COUNT_OF(guards); i++) {
        EntityId seen[700];
        blind += world_sees(scene.world, entity_id_slot(guards[i]), seen, COUNT_OF(seen)) != 601 ||
                 seen[600] != scene_body(&scene, seat) ||
                 scene_entity(&scene, guards[i]).subject_seat != seat;
    }
    assert_int_equal(blind, 0);
    scene_end(&scene);
}

TEST(a_swing_hurts_each_body_in_its_arc_once)
{
    Scene scene = scene_range(64);
    EntityId dummies[25];
    for (int i = 0; i < COUNT_OF(dummies); i++) {
        const Vec2 at = lattice(vec2(21.2F, 20), 5, 0.1F, i);
        dummies[i] = scene_spawn(&scene, "dummy %f %f facing=180", at.x, at.y);
    }
    const int full_health = scene_health(&scene, dummies[0]);
    const int seat = scene_join(&scene, vec2(20, 20), 0);
    for (int swings = 1; swings <= 2; swings++) {
        scene_use(&scene, seat, WEAPON_SWORD);
        scene_step(&scene, ticks_from_seconds(scene.tuning.sword_interval));
        for (int i = 0; i < COUNT_OF(dummies); i++) {
            assert_int_equal(scene_health(&scene, dummies[i]),
                             full_health - swings * (int)scene.tuning.sword_damage);
        }
    }
    scene_end(&scene);
}

static double speed_after_a_tick_beside(int attractors)
{
    Scene scene = scene_floor(64);
    for (int i = 0; i < attractors; i++) {
        spawn_keys_put(&map_add_entity(scene.map, KIND_ATTRACTOR, vec2(50, 20))->keys,
                       SPAWN_STRENGTH, 10);
    }
    scene_start(&scene, MODE_RANGE);
    const EntityId moon = scene_spawn(&scene, "ball 20 20 z=1 weightless=1");
    scene_step(&scene, 1);
    const double speed = scene_report(&scene, moon).velocity.x;
    scene_end(&scene);
    return speed;
}

TEST(a_hundred_attractors_of_a_map_pull_a_hundred_times_as_hard_as_one)
{
    assert_near(speed_after_a_tick_beside(100) / speed_after_a_tick_beside(1), 100, 0.1);
}

TEST(every_grenade_that_the_console_may_spawn_has_its_ring)
{
    Scene scene = scene_range(64);
    for (int i = 0; i < SPAWNED_BY_HAND_MAX; i++) {
        scene_spawn(&scene, "grenade 20 20 z=5 fuse=0.1");
    }
    scene_step(&scene, 1);
    assert_int_equal(scene_find(&scene, KIND_LANDING, NULL, 0), SPAWNED_BY_HAND_MAX);
    scene_end(&scene);
}

TEST(a_player_is_told_of_their_own_wound_before_those_of_a_crowd)
{
    Scene scene = scene_range(64);
    for (int i = 0; i < 200; i++) {
        scene_spawn(&scene, "dummy 21 21");
    }
    const int seat = scene_join(&scene, vec2(22, 22), 0);
    scene_step(&scene, 1);
    scene_spawn(&scene, "grenade 21.5 21.5 fuse=0");
    scene_step_until(&scene, EVENT_BLAST, 2);
    Fog *fog = fog_create();
    fog_update(fog, scene.world);
    int count = 0;
    const Event *events = fog_events(fog, (Viewer){seat, 0}, &count);
    assert_true(count > 200);
    assert_int_equal(events[0].kind, EVENT_HIT);
    assert_int_equal(events[0].subject.seat, seat);
    fog_destroy(fog);
    scene_end(&scene);
}

TEST(a_full_world_keeps_room_for_every_player_and_counts_what_it_refuses)
{
    enum { WANTED = 65600 };
    Scene scene = scene_floor(300);
    for (int i = 0; i < WANTED; i += MAP_SQUAD_SIZE) {
        map_add_object(scene.map, MAP_SQUAD, lattice(vec2(150, 150), 260, 1, i));
    }
    scene_start(&scene, MODE_RANGE);
    for (int seat = 0; seat < SCENE_SEATS; seat++) {
        assert_int_equal(world_join(scene.world, "Player", false), seat);
        assert_true(scene_has(&scene, scene_body(&scene, seat)));
    }
    /* A squad is given up at its first member who is refused. */
    const int whole_squads = scene_find(&scene, KIND_GUARD, NULL, 0) / MAP_SQUAD_SIZE;
    assert_true(whole_squads > 64500 / MAP_SQUAD_SIZE);
    assert_int_equal(whole_squads + world_overflow(scene.world).refused_spawns,
                     WANTED / MAP_SQUAD_SIZE);
    Error error;
    assert_false(map_fits_world(scene.map, &error));
    assert_string_equal(error.text,
                        "the map places 65600 things, counting 4 to a squad: the limit is 64500");
    Notes warnings = {0};
    Notes errors = {0};
    map_check(scene.map, &scene.tuning, &warnings, &errors);
    assert_int_equal(errors.total, 1);
    assert_string_equal(errors.lines[0], error.text);
    map_truncate(scene.map, scene.map->object_count - (WANTED - 64500) / MAP_SQUAD_SIZE);
    assert_true(map_fits_world(scene.map, &error));
    scene_end(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blast_hurts_all_of_600_dummies),
        cmocka_unit_test(a_blast_is_heard_by_exactly_those_of_900_guards_who_are_in_range),
        cmocka_unit_test(each_of_600_guards_sees_all_of_600_markers_and_the_player_among_them),
        cmocka_unit_test(a_swing_hurts_each_body_in_its_arc_once),
        cmocka_unit_test(a_hundred_attractors_of_a_map_pull_a_hundred_times_as_hard_as_one),
        cmocka_unit_test(every_grenade_that_the_console_may_spawn_has_its_ring),
        cmocka_unit_test(a_player_is_told_of_their_own_wound_before_those_of_a_crowd),
        cmocka_unit_test(a_full_world_keeps_room_for_every_player_and_counts_what_it_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
