#include "tests/sim/rules/scene.h"

static int ticks_to_detect(float distance_m)
{
    Scene scene = scene_range(40);
    scene_spawn(&scene, "guard 10 10 frozen=1");
    scene_spawn(&scene, "dummy %f 10", 10 + distance_m);
    const int ticks = scene_step_until(&scene, EVENT_SPOTTED, 5 * TICK_HZ);
    scene_end(&scene);
    return ticks;
}

TEST(detection_takes_half_a_second_up_close_and_longer_far_off)
{
    assert_near(ticks_to_detect(1), 60 * (0.5 + 0.9 * 0.1), 2);
    assert_near(ticks_to_detect(9.99F), 60 * 1.4, 2);
}

TEST(nothing_sees_behind_itself_or_through_a_wall)
{
    static const char *const kinds[] = {"guard", "troll", "turret", "crow"};
    for (int i = 0; i < 4; i++) {
        Scene scene = scene_divided(TILE_WALL);
        const EntityId watcher = scene_spawn(&scene, "%s 18 10 frozen=1", kinds[i]);
        const EntityId ahead = scene_spawn(&scene, "marker 19.5 10");
        const EntityId behind = scene_spawn(&scene, "marker 16 10");
        const EntityId beyond = scene_spawn(&scene, "dummy 22 10");
        scene_step(&scene, 3 * TICK_HZ);
        assert_true(scene_sees(&scene, watcher, ahead));
        assert_int_equal(scene_sees(&scene, watcher, behind), i == 3);
        assert_false(scene_sees(&scene, watcher, beyond));
        assert_state(&scene, watcher, "idle");
        scene_end(&scene);
    }
}

TEST(a_bush_hides_its_occupant_from_beyond_two_metres)
{
    Scene scene = scene_floor(40);
    map_add_object(scene.map, MAP_BUSH, vec2(20, 10))->size = vec2(2, 2);
    scene_start(&scene, MODE_RANGE);
    const EntityId near = scene_spawn(&scene, "guard 18.1 10 frozen=1");
    const EntityId far = scene_spawn(&scene, "guard 20 7.9 facing=90 frozen=1");
    const EntityId hider = scene_spawn(&scene, "dummy 20 10");
    const EntityId past = scene_spawn(&scene, "dummy 20 13");
    scene_step(&scene, 1);
    assert_true(scene_sees(&scene, near, hider) && scene_sees(&scene, far, past));
    assert_false(scene_sees(&scene, far, hider));
    scene_end(&scene);
}

static bool hears_a_passer_by(float distance_m, unsigned buttons)
{
    Scene scene = scene_range(40);
    scene_spawn(&scene, "guard 20 20 frozen=1");
    const int seat = scene_join(&scene, vec2(20 - distance_m, 18), 0);
    scene.inputs[seat] = (Input){.move_y = 127, .buttons = (uint16_t)buttons};
    scene_step(&scene, TICK_HZ);
    const bool heard = scene_events(&scene, EVENT_SUSPECTED) > 0;
    scene_end(&scene);
    return heard;
}

TEST(running_is_heard_within_six_metres_and_sneaking_never)
{
    assert_true(hears_a_passer_by(5.9F, 0));
    assert_false(hears_a_passer_by(6.1F, 0));
    assert_false(hears_a_passer_by(1, BUTTON_SNEAK));
}

TEST(a_guard_shows_its_aim_for_half_a_second_and_calls_others)
{
    Scene scene = scene_range(64);
    const EntityId guard = scene_spawn(&scene, "guard 30 30");
    const EntityId in_earshot = scene_spawn(&scene, "guard 17 30 facing=180");
    const EntityId too_far = scene_spawn(&scene, "guard 30 45 facing=90");
    const EntityId dummy = scene_spawn(&scene, "dummy 36 30");
    scene_step_until(&scene, EVENT_SPOTTED, 2 * TICK_HZ);
    assert_state(&scene, guard, "chase");
    assert_true(scene_entity(&scene, guard).flags & ENTITY_AIMING);
    assert_int_equal(scene_step_until(&scene, EVENT_SHOT, TICK_HZ), 30);
    assert_state(&scene, in_earshot, "search");
    assert_state(&scene, too_far, "idle");
    scene_step_until(&scene, EVENT_HIT, TICK_HZ);
    assert_true(scene_health(&scene, dummy) < 100);
    scene_end(&scene);
}

TEST(a_guard_searches_the_last_known_place_then_goes_home)
{
    Scene scene = scene_divided(TILE_WALL);
    const EntityId guard = scene_spawn(&scene, "guard 8 10 harmless=1");
    const int seat = scene_join(&scene, vec2(16, 10), 0);
    scene_step_until(&scene, EVENT_SPOTTED, 2 * TICK_HZ);
    scene_place(&scene, seat, vec2(22, 14));
    scene_step(&scene, 4 * TICK_HZ);
    assert_state(&scene, guard, "search");
    assert_near(vec2_distance(scene_position(&scene, guard), vec2(16, 10)), 0, 1.3);
    assert_near(vec2_distance(scene_entity(&scene, guard).focus, vec2(16, 10)), 0, 0.1);
    scene_step(&scene, 5 * TICK_HZ);
    assert_state(&scene, guard, "return");
    scene_step(&scene, 8 * TICK_HZ);
    assert_state(&scene, guard, "idle");
    assert_near(vec2_distance(scene_position(&scene, guard), vec2(8, 10)), 0, 0.3);
    assert_near(scene_report(&scene, guard).facing_deg, 0, 0.01);
    scene_end(&scene);
}

TEST(a_guard_finds_its_way_out_of_a_u_shaped_wall)
{
    static const char *const rows[] = {
        "............", "..######....", ".......#....", "S......#....",
        ".......#....", "..######....", "............", NULL};
    Scene scene = scene_drawn(rows);
    scene_start(&scene, MODE_RANGE);
    scene_spawn(&scene, "marker 9.5 3.5 name=goal");
    const EntityId guard = scene_spawn(&scene, "guard 6 3.5 target=goal");
    scene_step(&scene, 7 * TICK_HZ);
    assert_near(vec2_distance(scene_position(&scene, guard), vec2(9.5F, 3.5F)), 0, 1.3);
    scene_end(&scene);
}

TEST(two_guards_pass_in_a_corridor_one_tile_wide)
{
    static const char *const rows[] = {"################", "S...............", "################",
                                       NULL};
    Scene scene = scene_drawn(rows);
    scene_start(&scene, MODE_RANGE);
    scene_spawn(&scene, "marker 0.5 1.5 name=west");
    scene_spawn(&scene, "marker 15.5 1.5 name=east");
    const EntityId eastbound = scene_spawn(&scene, "guard 7.5 1.5 target=east");
    const EntityId westbound = scene_spawn(&scene, "guard 8.5 1.5 facing=180 target=west");
    scene_step(&scene, 2 * TICK_HZ);
    assert_true(scene_position(&scene, eastbound).x > scene_position(&scene, westbound).x);
    scene_end(&scene);
}

static Scene patrolled_square(MapRole role)
{
    Scene scene = scene_floor(64);
    MapObject *object = map_add_object(scene.map, role, vec2(10, 10));
    object->kind = KIND_GUARD;
    object->route_loops = true;
    const Vec2 corners[] = {{10, 10}, {24, 10}, {24, 24}, {10, 24}};
    for (int i = 0; i < 4; i++) {
        map_add_route_point(scene.map, corners[i]);
    }
    scene_start(&scene, MODE_RANGE);
    return scene;
}

TEST(a_patrol_keeps_to_its_route_and_goes_all_the_way_round)
{
    Scene scene = patrolled_square(MAP_ENTITY);
    const EntityId guard = scene_only(&scene, KIND_GUARD);
    unsigned corners_met = 0;
    for (int tick = 0; tick < 45 * TICK_HZ; tick++) {
        scene_step(&scene, 1);
        const Vec2 at = vec2_sub(scene_position(&scene, guard), vec2(17, 17));
        assert_near(maxf(fabsf(at.x), fabsf(at.y)), 7, 0.6);
        if (minf(fabsf(at.x), fabsf(at.y)) > 6.5F) {
            corners_met |= 1U << ((at.x > 0) + 2 * (at.y > 0));
        }
    }
    assert_state(&scene, guard, "patrol");
    assert_int_equal(corners_met, 15);
    scene_end(&scene);
}

TEST(a_guard_takes_four_bolts_and_is_replaced_after_thirty_seconds)
{
    Scene scene = scene_floor(64);
    map_add_object(scene.map, MAP_ENTITY, vec2(10, 10))->kind = KIND_GUARD;
    scene_start(&scene, MODE_DEATHMATCH);
    const EntityId guard = scene_only(&scene, KIND_GUARD);
    for (int bolt = 0; bolt < 4; bolt++) {
        const Vec2 at = scene_position(&scene, guard);
        scene_spawn(&scene, "bolt %f %f speed=40", at.x - 1, at.y);
        scene_step_until(&scene, EVENT_HIT, 10);
    }
    scene_step(&scene, 30 * TICK_HZ - 2);
    assert_int_equal(scene_find(&scene, KIND_GUARD, NULL, 0), 0);
    scene_step(&scene, 2);
    assert_int_not_equal(scene_only(&scene, KIND_GUARD), guard);
    scene_end(&scene);
}

/* Returns the leader, after checking that there is just one and that the rest are behind it. */
static EntityId assert_in_formation(const Scene *scene, int size)
{
    EntityId members[MAP_SQUAD_SIZE];
    assert_int_equal(scene_find(scene, KIND_GUARD, members, MAP_SQUAD_SIZE), size);
    EntityView leader = {0};
    for (int i = 0; i < size; i++) {
        if (scene_entity(scene, members[i]).flags & ENTITY_LEADER) {
            assert_int_equal(leader.id, ENTITY_NONE);
            leader = scene_entity(scene, members[i]);
        }
    }
    for (int i = 0; i < size; i++) {
        const Vec2 offset = vec2_rotate(
            vec2_sub(scene_position(scene, members[i]), leader.position), -leader.facing_deg);
        assert_true(members[i] == leader.id || (offset.x < -0.5F && vec2_length(offset) < 4.5F));
    }
    return leader.id;
}

/* Until the leader is well along a side of the square, where nobody is still turning. */
static void march(Scene *scene, int seconds)
{
    scene_step(scene, seconds * TICK_HZ);
    for (int tick = 0; tick < 10 * TICK_HZ; tick++) {
        EntityId members[MAP_SQUAD_SIZE];
        const int size = scene_find(scene, KIND_GUARD, members, MAP_SQUAD_SIZE);
        for (int i = 0; i < size; i++) {
            const EntityView seen = scene_entity(scene, members[i]);
            const Vec2 at = vec2_sub(seen.position, vec2(17, 17));
            if ((seen.flags & ENTITY_LEADER) && minf(fabsf(at.x), fabsf(at.y)) < 0.5F) {
                return;
            }
        }
        scene_step(scene, 1);
    }
    fail_msg("the leader is not on its route");
}

TEST(a_squad_keeps_formation_and_re_forms_when_its_leader_falls)
{
    Scene scene = patrolled_square(MAP_SQUAD);
    march(&scene, 5);
    const EntityId first = assert_in_formation(&scene, 4);
    while (scene_has(&scene, first)) {
        const Vec2 at = scene_position(&scene, first);
        scene_spawn(&scene, "bolt %f %f speed=40", at.x, at.y);
        scene_step(&scene, 1);
    }
    march(&scene, 15);
    /* By now the fallen one's replacement has caught up, as a follower. */
    assert_int_not_equal(assert_in_formation(&scene, 4), first);
    scene_end(&scene);
}

/* Where a harmless chaser heads as its quarry runs across in front of it. */
static float chase_heading_deg(MapRole role)
{
    Scene scene = scene_floor(64);
    MapObject *object = map_add_object(scene.map, role, vec2(20, 30));
    object->kind = KIND_GUARD;
    spawn_keys_put(&object->keys, SPAWN_HARMLESS, 1);
    scene_start(&scene, MODE_RANGE);
    scene_step(&scene, 3 * TICK_HZ);
    const int seat = scene_join(&scene, vec2(28, 30), 0);
    scene_step_until(&scene, EVENT_SPOTTED, 3 * TICK_HZ);
    const EntityId chaser = scene_last_event(&scene, EVENT_SPOTTED).actor.id;
    input_set_move(&scene.inputs[seat], vec2(0, 1));
    scene_step(&scene, 30);
    const Vec2 toward =
        vec2_sub(scene_position(&scene, scene_body(&scene, seat)), scene_position(&scene, chaser));
    const float lead_deg = scene_report(&scene, chaser).facing_deg - vec2_angle(toward);
    scene_end(&scene);
    return lead_deg;
}

TEST(a_squad_heads_a_runner_off_where_a_lone_guard_trails)
{
    assert_true(chase_heading_deg(MAP_ENTITY) <= 0);
    assert_true(chase_heading_deg(MAP_SQUAD) > 10);
}

TEST(a_chase_that_passes_to_another_player_spots_them_too)
{
    Scene scene = scene_range(40);
    scene_spawn(&scene, "guard 10 10 frozen=1");
    const int first = scene_join(&scene, vec2(14, 10), 0);
    scene_step_until(&scene, EVENT_SPOTTED, 2 * TICK_HZ);
    scene_place(&scene, first, vec2(35, 35));
    const int second = scene_join(&scene, vec2(14, 11), 0);
    scene_step(&scene, TICK_HZ);
    assert_int_equal(scene_events(&scene, EVENT_SPOTTED), 2);
    assert_int_equal(scene_last_event(&scene, EVENT_SPOTTED).subject.seat, second);
    scene_end(&scene);
}

TEST(a_runner_draws_away_from_a_guard_and_a_sneaker_does_not)
{
    for (int sneaking = 0; sneaking <= 1; sneaking++) {
        Scene scene = scene_range(64);
        const int seat = scene_join(&scene, vec2(16, 10), 0);
        const EntityId guard = scene_spawn(&scene, "guard 10 10 harmless=1 target=Player");
        scene.inputs[seat] = (Input){.move_x = 127, .buttons = sneaking ? BUTTON_SNEAK : 0};
        scene_step(&scene, 2 * TICK_HZ);
        const float lead_m =
            scene_position(&scene, scene_body(&scene, seat)).x - scene_position(&scene, guard).x;
        assert_true(sneaking ? lead_m < 5 : lead_m > 7);
        scene_end(&scene);
    }
}

TEST(a_volley_is_heard_as_far_as_its_ring)
{
    Scene scene = scene_range(64);
    const int seat = scene_join(&scene, vec2(30, 30), 0);
    const EntityId inside = scene_spawn(&scene, "guard 30 43.9 facing=90 frozen=1");
    const EntityId outside = scene_spawn(&scene, "guard 30 15.9 facing=-90 frozen=1");
    scene_use(&scene, seat, WEAPON_BLASTER);
    scene_step(&scene, 2);
    assert_near(scene_last_event(&scene, EVENT_NOISE).amount, 14, 0);
    assert_state(&scene, inside, "suspicious");
    assert_state(&scene, outside, "idle");
    scene_end(&scene);
}

TEST(a_patrol_starts_each_round_somewhere_else_on_its_route)
{
    Scene scene = patrolled_square(MAP_ENTITY);
    const Vec2 first = scene_position(&scene, scene_only(&scene, KIND_GUARD));
    int moved = 0;
    for (int round = 0; round < 10; round++) {
        world_load(scene.world, scene.map, MODE_RANGE);
        moved += !vec2_within(scene_position(&scene, scene_only(&scene, KIND_GUARD)), first, 1);
    }
    assert_in_range(moved, 7, 10);
    scene_end(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(detection_takes_half_a_second_up_close_and_longer_far_off),
        cmocka_unit_test(nothing_sees_behind_itself_or_through_a_wall),
        cmocka_unit_test(a_bush_hides_its_occupant_from_beyond_two_metres),
        cmocka_unit_test(running_is_heard_within_six_metres_and_sneaking_never),
        cmocka_unit_test(a_guard_shows_its_aim_for_half_a_second_and_calls_others),
        cmocka_unit_test(a_guard_searches_the_last_known_place_then_goes_home),
        cmocka_unit_test(a_guard_finds_its_way_out_of_a_u_shaped_wall),
        cmocka_unit_test(two_guards_pass_in_a_corridor_one_tile_wide),
        cmocka_unit_test(a_patrol_keeps_to_its_route_and_goes_all_the_way_round),
        cmocka_unit_test(a_guard_takes_four_bolts_and_is_replaced_after_thirty_seconds),
        cmocka_unit_test(a_squad_keeps_formation_and_re_forms_when_its_leader_falls),
        cmocka_unit_test(a_squad_heads_a_runner_off_where_a_lone_guard_trails),
        cmocka_unit_test(a_chase_that_passes_to_another_player_spots_them_too),
        cmocka_unit_test(a_runner_draws_away_from_a_guard_and_a_sneaker_does_not),
        cmocka_unit_test(a_volley_is_heard_as_far_as_its_ring),
        cmocka_unit_test(a_patrol_starts_each_round_somewhere_else_on_its_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
