#include "shared/sim/fog.h"
#include "tests/sim/rules/scene.h"

/* A wall from (20, 0) to (21, 20), and a bush at (10, 30). */
static Scene half_divided(ModeId mode)
{
    Scene scene = scene_floor(64);
    for (int y = 0; y < 20; y++) {
        tile_grid_set(&scene.map->tiles, 20, y, TILE_WALL);
    }
    map_add_object(scene.map, MAP_BUSH, vec2(10, 30))->size = vec2(2, 2);
    scene_start(&scene, mode);
    scene_join(&scene, vec2(18, 10), 0);
    scene_join(&scene, vec2(23, 10), 0);
    scene_reach_play(&scene);
    return scene;
}

static bool is_sent(const Scene *scene, Viewer viewer, EntityId id)
{
    Fog *fog = fog_create();
    fog_update(fog, scene->world);
    int count = 0;
    const uint16_t *slots = fog_select(fog, viewer, &count);
    bool sent = false;
    for (int i = 0; i < count; i++) {
        sent = sent || slots[i] == entity_id_slot(id);
    }
    fog_destroy(fog);
    return sent;
}

static bool rival_is_sent(Vec2 own, Vec2 rival, float margin_m)
{
    Scene scene = half_divided(MODE_DEATHMATCH);
    scene_place(&scene, 0, own);
    scene_place(&scene, 1, rival);
    const bool sent = is_sent(&scene, (Viewer){0, margin_m}, scene_body(&scene, 1));
    assert_true(is_sent(&scene, (Viewer){0, margin_m}, scene_body(&scene, 0)));
    assert_true(is_sent(&scene, (Viewer){SEAT_NONE, 0}, scene_body(&scene, 1)));
    scene_end(&scene);
    return sent;
}

TEST(a_rival_is_sent_only_in_sight_or_within_the_margin)
{
    assert_false(rival_is_sent(vec2(18, 10), vec2(23, 10), 1.5F));
    assert_true(rival_is_sent(vec2(18, 21), vec2(23, 21), 0));
    assert_false(rival_is_sent(vec2(18, 19), vec2(30, 20), 0.5F));
    assert_true(rival_is_sent(vec2(18, 19), vec2(30, 20), 1.5F));
    assert_false(rival_is_sent(vec2(18, 17), vec2(30, 20), 100));
    assert_true(rival_is_sent(vec2(30, 40), vec2(53.9F, 40), 0));
    assert_false(rival_is_sent(vec2(30, 40), vec2(54.1F, 40), 0));
}

TEST(a_bush_hides_a_rival)
{
    assert_true(rival_is_sent(vec2(11.9F, 30), vec2(10, 30), 0));
    assert_false(rival_is_sent(vec2(12.1F, 30), vec2(10, 30), 0));
    assert_false(rival_is_sent(vec2(14, 30), vec2(10, 30), 1.5F));
}

TEST(teammates_share_sight_and_pings)
{
    Scene scene = half_divided(MODE_TEAMS);
    const int teammate = scene_join(&scene, vec2(60, 60), 0);
    world_ping(scene.world, teammate, vec2(NAN, 1e30F));
    scene_step(&scene, 1);
    const EntityId ping = scene_only(&scene, KIND_PING);
    assert_true(is_sent(&scene, (Viewer){0, 0}, scene_body(&scene, teammate)));
    assert_true(is_sent(&scene, (Viewer){0, 0}, ping));
    assert_false(is_sent(&scene, (Viewer){1, 0}, ping));
    assert_false(is_sent(&scene, (Viewer){0, 0}, scene_body(&scene, 1)));
    scene_place(&scene, teammate, vec2(40, 10));
    assert_true(is_sent(&scene, (Viewer){0, 0}, scene_body(&scene, 1)));
    scene_end(&scene);
}

TEST(a_creature_shows_through_walls_within_sight_plus_its_cone)
{
    Scene scene = half_divided(MODE_DEATHMATCH);
    assert_true(is_sent(&scene, (Viewer){0, 0}, scene_spawn(&scene, "guard 51.9 10")));
    assert_false(is_sent(&scene, (Viewer){0, 0}, scene_spawn(&scene, "guard 52.1 10")));
    assert_true(is_sent(&scene, (Viewer){0, 0}, scene_spawn(&scene, "turret 57.9 10")));
    scene_end(&scene);
}

TEST(a_hidden_grenade_shows_only_its_ring)
{
    Scene scene = half_divided(MODE_DEATHMATCH);
    scene_use(&scene, 1, WEAPON_GRENADE);
    assert_false(is_sent(&scene, (Viewer){0, 0}, scene_only(&scene, KIND_GRENADE)));
    assert_true(is_sent(&scene, (Viewer){0, 0}, scene_only(&scene, KIND_LANDING)));
    scene_end(&scene);
}

TEST(a_hidden_shot_is_a_nameless_noise_and_only_within_earshot)
{
    Scene scene = half_divided(MODE_DEATHMATCH);
    const int distant = scene_join(&scene, vec2(5, 10), 0);
    scene_step(&scene, 1);
    scene_use(&scene, 1, WEAPON_BLASTER);
    Fog *fog = fog_create();
    fog_update(fog, scene.world);
    const View *view = fog_view(fog, 0);
    assert_int_equal(view->event_count, 1);
    assert_int_equal(view->events[0].kind, EVENT_NOISE);
    assert_int_equal(view->events[0].actor.seat, SEAT_NONE);
    assert_int_equal(view->events[0].actor.id, ENTITY_NONE);
    assert_false(is_sent(&scene, (Viewer){0, 0}, scene_body(&scene, 1)));
    assert_int_equal(fog_view(fog, distant)->event_count, 0);
    fog_destroy(fog);
    scene_end(&scene);
}

TEST(everyone_learns_of_a_death_but_only_witnesses_where)
{
    Scene scene = half_divided(MODE_DEATHMATCH);
    const int killer = scene_join(&scene, vec2(22, 10), 0);
    scene_use(&scene, killer, WEAPON_SWORD);
    scene_step_until(&scene, EVENT_DEATH, 20);
    const Event death = scene_last_event(&scene, EVENT_DEATH);
    Fog *fog = fog_create();
    fog_update(fog, scene.world);
    for (int seat = 0; seat <= killer; seat++) {
        Event told;
        assert_true(fog_tell(fog, (Viewer){seat, 0}, &death, &told));
        assert_int_equal(told.actor.seat, killer);
        assert_int_equal(told.placed, seat != 0);
        assert_near(told.position.x, seat != 0 ? 23 : 0, 0);
    }
    fog_destroy(fog);
    scene_end(&scene);
}

TEST(a_guard_stabbed_behind_a_wall_does_not_name_its_killer)
{
    Scene scene = half_divided(MODE_DEATHMATCH);
    scene_spawn(&scene, "guard 24.2 10 frozen=1");
    scene_use(&scene, 1, WEAPON_SWORD);
    scene_step_until(&scene, EVENT_DEATH, 20);
    const Event death = scene_last_event(&scene, EVENT_DEATH);
    Fog *fog = fog_create();
    fog_update(fog, scene.world);
    for (int seat = 0; seat <= 1; seat++) {
        Event told;
        assert_true(fog_tell(fog, (Viewer){seat, 0}, &death, &told));
        assert_int_equal(told.actor.seat, seat == 1 ? 1 : SEAT_NONE);
    }
    fog_destroy(fog);
    scene_end(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rival_is_sent_only_in_sight_or_within_the_margin),
        cmocka_unit_test(a_bush_hides_a_rival),
        cmocka_unit_test(teammates_share_sight_and_pings),
        cmocka_unit_test(a_creature_shows_through_walls_within_sight_plus_its_cone),
        cmocka_unit_test(a_hidden_grenade_shows_only_its_ring),
        cmocka_unit_test(a_hidden_shot_is_a_nameless_noise_and_only_within_earshot),
        cmocka_unit_test(everyone_learns_of_a_death_but_only_witnesses_where),
        cmocka_unit_test(a_guard_stabbed_behind_a_wall_does_not_name_its_killer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
