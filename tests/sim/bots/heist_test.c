#include "shared/sim/core/combat.h"
#include "shared/sim/core/player.h"
#include "tests/sim/bots/crew.h"

/* The short way to the treasure is along the top. */
static Scene two_ways(void)
{
    return scene_drawn((const char *const[]){"..............................", //
                                             "ES...........................T", //
                                             "..............................", //
                                             "...########################...", //
                                             "...########################...", //
                                             "..............................", NULL});
}

static int times_spotted_in_a_win(BrainId brain, int lag_ticks)
{
    Crew crew = crew_start_small_heist(two_ways());
    crew.lag_ticks = lag_ticks;
    scene_spawn(&crew.scene, "turret 12.5 0.5 facing=0 fov=90 frozen=1");
    crew_add(&crew, brain, SKILL_NORMAL);
    assert_true(crew_play_until(&crew, EVENT_DELIVERY, 60));
    int spotted = scene_events(&crew.scene, EVENT_SPOTTED);
    crew_end(&crew);
    return spotted;
}

TEST(it_goes_round_a_cone_that_a_sprinter_runs_through)
{
    assert_true(times_spotted_in_a_win(BRAIN_SPRINTER, 0) > 0);
    assert_int_equal(times_spotted_in_a_win(BRAIN_DEFAULT, 0), 0);
}

TEST(it_does_so_with_its_inputs_arriving_200_ms_late)
{
    assert_int_equal(times_spotted_in_a_win(BRAIN_DEFAULT, 12), 0);
}

TEST(it_fetches_a_treasure_from_behind_a_u_shaped_wall)
{
    Crew crew = crew_start_small_heist(scene_drawn((const char *const[]){"..............", //
                                                                         "..#######.....", //
                                                                         "E......S#....T", //
                                                                         "..#######.....", //
                                                                         "..............", NULL}));
    crew_add(&crew, BRAIN_DEFAULT, SKILL_EASY);
    assert_true(crew_play_until(&crew, EVENT_DELIVERY, 15));
    crew_end(&crew);
}

TEST(it_lures_a_sentry_off_the_treasure)
{
    Scene scene = scene_floor(40);
    map_add_object(scene.map, MAP_EXIT, vec2(18.5F, 20.5F))->size = vec2(2, 2);
    map_add_object(scene.map, MAP_TREASURE, vec2(33, 20));
    Crew crew = crew_start_small_heist(scene);
    scene_spawn(&crew.scene, "troll 36 20 facing=180");
    crew_add(&crew, BRAIN_DEFAULT, SKILL_NORMAL);
    assert_true(crew_play_until(&crew, EVENT_PICKUP, 60));
    assert_int_equal(scene_last_event(&crew.scene, EVENT_THROW).weapon, WEAPON_DECOY);
    assert_int_equal(scene_events(&crew.scene, EVENT_SPOTTED), 0);
    crew_end(&crew);
}

/* A person in seat 0, and a companion in seat 1, at the start of play. */
static Crew escorted_person(void)
{
    Crew crew = crew_start_small_heist(two_ways());
    world_join(crew.scene.world, "Person", false);
    bot_set_companion(crew.bots[crew_add(&crew, BRAIN_DEFAULT, SKILL_NORMAL)], true);
    assert_true(crew_play_until(&crew, EVENT_ROUND_START, 10));
    crew_step(&crew, 1);
    scene_only(&crew.scene, KIND_TREASURE);
    return crew;
}

TEST(a_companion_follows_and_takes_a_treasure_only_when_it_is_pinged)
{
    Crew crew = escorted_person();
    scene_place(&crew.scene, 0, vec2(26, 5.5F));
    /* The treasure lies on its way. */
    scene_place(&crew.scene, 1, vec2(29.3F, 0.4F));
    assert_false(crew_play_until(&crew, EVENT_PICKUP, 15));
    assert_true(vec2_within(crew_position(&crew, 0), crew_position(&crew, 1), 5.5F));

    world_ping(crew.scene.world, 0, vec2(29, 1));
    assert_true(crew_play_until(&crew, EVENT_DELIVERY, 20));
    assert_int_equal(scene_last_event(&crew.scene, EVENT_DELIVERY).actor.seat, 1);
    crew_end(&crew);
}

TEST(a_companion_plays_for_itself_once_the_person_leaves)
{
    Crew crew = escorted_person();
    assert_false(crew_play_until(&crew, EVENT_PICKUP, 15));
    world_leave(crew.scene.world, 0);
    assert_true(crew_play_until(&crew, EVENT_DELIVERY, 20));
    crew_end(&crew);
}

TEST(a_companion_revives_the_person)
{
    Crew crew = escorted_person();
    scene_place(&crew.scene, 0, vec2(15, 5.5F));
    DamageInfo blow = {.attacker = PARTY_NOBODY, .weapon = WEAPON_NONE, .damage = 1000};
    combat_strike(crew.scene.world, &blow,
                  entity_find(crew.scene.world, scene_body(&crew.scene, 0)));
    assert_true(crew_play_until(&crew, EVENT_REVIVE, 8));
    crew_end(&crew);
}

TEST(a_companion_shoots_a_chasing_guard_only_to_save_a_life)
{
    Crew crew = escorted_person();
    EntityId guard = scene_spawn(&crew.scene, "guard 10 1.5 facing=0 harmless=1");
    assert_false(crew_play_until(&crew, EVENT_SHOT, 5));
    scene_place(&crew.scene, 0, vec2(13, 1.5F));
    assert_true(crew_play_until(&crew, EVENT_SPOTTED, 5));
    Entity *person = entity_find(crew.scene.world, scene_body(&crew.scene, 0));
    DamageInfo bolt = {.attacker = PARTY_NOBODY, .weapon = WEAPON_NONE, .damage = 30};
    combat_strike(crew.scene.world, &bolt, person);
    /* Health starts to return after 6 s. */
    assert_false(crew_play_until(&crew, EVENT_DEATH, 5));

    combat_strike(crew.scene.world, &bolt, person);
    assert_true(crew_play_until(&crew, EVENT_DEATH, 10));
    assert_false(scene_has(&crew.scene, guard));
    crew_end(&crew);
}

TEST(a_companion_brings_in_a_treasure_that_was_dropped)
{
    Crew crew = escorted_person();
    scene_place(&crew.scene, 0, vec2(29.5F, 1.5F));
    assert_true(crew_play_until(&crew, EVENT_PICKUP, 1));
    scene_place(&crew.scene, 0, vec2(15, 5.5F));
    player_respawn(crew.scene.world, 0);
    assert_true(crew_play_until(&crew, EVENT_DELIVERY, 20));
    assert_int_equal(scene_last_event(&crew.scene, EVENT_DELIVERY).actor.seat, 1);
    crew_end(&crew);
}

TEST(a_companion_waits_follows_and_goes_as_it_is_told)
{
    Crew crew = escorted_person();
    world_ping(crew.scene.world, 0, crew_position(&crew, 0));
    scene_place(&crew.scene, 0, vec2(20, 1.5F));
    crew_step(&crew, 12 * TICK_HZ);
    assert_true(crew_position(&crew, 1).x < 5);
    world_ping(crew.scene.world, 0, crew_position(&crew, 0));
    crew_step(&crew, 5 * TICK_HZ);
    assert_true(crew_position(&crew, 1).x > 15);
    world_ping(crew.scene.world, 0, vec2(10, 5.5F));
    crew_step(&crew, 12 * TICK_HZ);
    assert_true(vec2_within(crew_position(&crew, 1), vec2(10, 5.5F), 1));
    crew_end(&crew);
}

TEST(one_ping_on_a_guard_distracts_it_and_a_second_has_it_stabbed)
{
    Scene scene = scene_floor(40);
    map_add_object(scene.map, MAP_EXIT, vec2(2, 2))->size = vec2(2, 2);
    Crew crew = crew_start_small_heist(scene);
    world_join(crew.scene.world, "Person", false);
    bot_set_companion(crew.bots[crew_add(&crew, BRAIN_DEFAULT, SKILL_NORMAL)], true);
    crew_step(&crew, 6 * TICK_HZ);
    const EntityId guard = scene_spawn(&crew.scene, "guard 29 20 facing=0 frozen=1");
    world_ping(crew.scene.world, 0, vec2(29, 21));
    assert_true(crew_play_until(&crew, EVENT_THROW, 2));
    assert_int_equal(scene_last_event(&crew.scene, EVENT_THROW).weapon, WEAPON_DECOY);
    world_ping(crew.scene.world, 0, vec2(29, 21));
    assert_true(crew_play_until(&crew, EVENT_DEATH, 15));
    assert_false(scene_has(&crew.scene, guard));
    assert_int_equal(scene_events(&crew.scene, EVENT_ALARM), 0);
    crew_end(&crew);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_round_a_cone_that_a_sprinter_runs_through),
        cmocka_unit_test(it_does_so_with_its_inputs_arriving_200_ms_late),
        cmocka_unit_test(it_fetches_a_treasure_from_behind_a_u_shaped_wall),
        cmocka_unit_test(it_lures_a_sentry_off_the_treasure),
        cmocka_unit_test(a_companion_follows_and_takes_a_treasure_only_when_it_is_pinged),
        cmocka_unit_test(a_companion_plays_for_itself_once_the_person_leaves),
        cmocka_unit_test(a_companion_revives_the_person),
        cmocka_unit_test(a_companion_shoots_a_chasing_guard_only_to_save_a_life),
        cmocka_unit_test(a_companion_brings_in_a_treasure_that_was_dropped),
        cmocka_unit_test(a_companion_waits_follows_and_goes_as_it_is_told),
        cmocka_unit_test(one_ping_on_a_guard_distracts_it_and_a_second_has_it_stabbed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
