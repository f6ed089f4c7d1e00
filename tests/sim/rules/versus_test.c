/* Deathmatch and teams, and the cycle of rounds that every mode shares. */
#include "tests/sim/rules/scene.h"

static Scene duel(ModeId mode)
{
    Scene scene = scene_floor(64);
    map_add_object(scene.map, MAP_SPAWN, vec2(60, 60));
    scene.tuning.deathmatch_score_limit = scene.tuning.teams_score_limit = 2;
    scene_start(&scene, mode);
    scene_join(&scene, vec2(30, 30), 0);
    scene_join(&scene, vec2(31.2F, 30), 0);
    return scene;
}

static void stab(Scene *scene, int attacker, int victim)
{
    scene_place(scene, attacker, vec2(30, 30));
    scene_place(scene, victim, vec2(31.2F, 30));
    scene_use(scene, attacker, WEAPON_SWORD);
    scene_step_until(scene, EVENT_DEATH, 20);
}

TEST(nobody_is_hurt_or_noticed_in_the_warm_up_but_a_dummy_is)
{
    Scene scene = duel(MODE_DEATHMATCH);
    const EntityId guard = scene_spawn(&scene, "guard 28 30 frozen=1");
    const EntityId dummy = scene_spawn(&scene, "dummy 30 32");
    scene_spawn(&scene, "grenade 31 31.5 fuse=0");
    scene_use(&scene, 0, WEAPON_BLASTER);
    scene_step(&scene, 2 * TICK_HZ);
    assert_int_equal(scene_round(&scene)->phase, PHASE_WARMUP);
    assert_int_equal(scene_events(&scene, EVENT_SHOT) + scene_events(&scene, EVENT_SPOTTED), 0);
    assert_int_equal(scene_health(&scene, scene_body(&scene, 1)), 100);
    assert_true(scene_health(&scene, dummy) < 100 && scene_has(&scene, guard));
    scene_end(&scene);
}

TEST(the_dead_return_after_three_seconds_far_from_rivals_and_protected_for_two)
{
    Scene scene = duel(MODE_DEATHMATCH);
    scene_reach_play(&scene);
    stab(&scene, 0, 1);
    assert_int_equal(scene_standing(&scene, 0).score, 1);
    assert_int_equal(scene_standing(&scene, 1).deaths, 1);
    assert_near(scene_step_until(&scene, EVENT_SPAWN, 10 * TICK_HZ), 3 * TICK_HZ, 1);
    const EntityId body = scene_body(&scene, 1);
    const Vec2 at = scene_position(&scene, body);
    assert_near(vec2_distance(at, vec2(60, 60)), 0, 1.3);
    scene_spawn(&scene, "grenade %f %f fuse=1.9", at.x, at.y);
    scene_spawn(&scene, "grenade %f %f fuse=2.1", at.x, at.y);
    assert_int_equal(scene_step_until(&scene, EVENT_HIT, 3 * TICK_HZ), 126);
    scene_end(&scene);
}

static int score_for_a_wound_then_a_death(float seconds_between)
{
    Scene scene = duel(MODE_DEATHMATCH);
    scene_reach_play(&scene);
    scene_place(&scene, 1, vec2(36, 30));
    scene_use(&scene, 0, WEAPON_BLASTER);
    scene_step_until(&scene, EVENT_HIT, TICK_HZ);
    scene_step(&scene, ticks_from_seconds(seconds_between));
    scene_shell(&scene, 1);
    const int score = scene_standing(&scene, 0).score;
    scene_end(&scene);
    return score;
}

TEST(a_death_scores_for_the_rival_who_hit_within_five_seconds)
{
    assert_int_equal(score_for_a_wound_then_a_death(4.9F), 1);
    assert_int_equal(score_for_a_wound_then_a_death(5.1F), 0);
}

TEST(rounds_follow_one_another_and_the_evening_is_totalled)
{
    Scene scene = duel(MODE_DEATHMATCH);
    scene_reach_play(&scene);
    const Vec2 wind = scene_round(&scene)->wind;
    stab(&scene, 0, 1);
    scene_step_until(&scene, EVENT_SPAWN, 10 * TICK_HZ);
    stab(&scene, 0, 1);
    assert_int_equal(scene_round(&scene)->phase, PHASE_RESULTS);
    assert_int_equal(scene_round(&scene)->winning_seat, 0);
    assert_int_equal(scene_step_until(&scene, EVENT_ROUND_START, 60 * TICK_HZ), (15 + 3) * TICK_HZ);
    assert_int_equal(scene_round(&scene)->number, 2);
    assert_false(vec2_equal(scene_round(&scene)->wind, wind));
    assert_int_equal(scene_standing(&scene, 0).score, 0);
    assert_int_equal(scene_standing(&scene, 0).total_score, 2);
    assert_int_equal(scene_standing(&scene, 0).wins, 1);
    assert_int_equal(scene_step_until(&scene, EVENT_ROUND_END, 400 * TICK_HZ), 300 * TICK_HZ);
    assert_int_equal(scene_round(&scene)->outcome, OUTCOME_DRAWN);
    scene_end(&scene);
}

TEST(a_joiner_takes_the_smaller_team_and_may_switch_only_in_the_warm_up)
{
    Scene scene = duel(MODE_TEAMS);
    assert_int_not_equal(scene_standing(&scene, 0).team, scene_standing(&scene, 1).team);
    const int rival = scene_join(&scene, vec2(5, 5), 0);
    Error error;
    assert_true(world_switch_team(scene.world, rival, &error));
    assert_true(world_switch_team(scene.world, 1, &error));
    assert_int_equal(scene_standing(&scene, 0).team, scene_standing(&scene, 1).team);
    assert_int_not_equal(scene_standing(&scene, rival).team, scene_standing(&scene, 0).team);
    scene_reach_play(&scene);
    assert_false(world_switch_team(scene.world, rival, &error));
    assert_false(world_switch_team(scene.world, 1, &error));

    stab(&scene, 0, rival);
    scene_step_until(&scene, EVENT_SPAWN, 10 * TICK_HZ);
    stab(&scene, 1, rival);
    assert_int_equal(scene_health(&scene, scene_body(&scene, 0)), 100);
    assert_int_equal(scene_round(&scene)->winning_team, scene_standing(&scene, 0).team);
    scene_end(&scene);
}

TEST(a_switch_never_empties_a_team_or_puts_one_three_ahead)
{
    Scene scene = duel(MODE_TEAMS);
    Error error;
    assert_false(world_switch_team(scene.world, 1, &error)); /* 2 against 0 */
    for (int i = 0; i < 3; i++) {
        world_join(scene.world, "Guest", false);
    }
    assert_false(world_switch_team(scene.world, 1, &error)); /* 4 against 1 */
    world_join(scene.world, "Guest", false);
    assert_true(world_switch_team(scene.world, 1, &error)); /* 4 against 2 */
    assert_false(world_switch_team(scene.world, 3, &error));
    assert_true(world_switch_team(scene.world, 0, &error));
    scene_end(&scene);
}

TEST(a_bot_changes_places_with_one_who_switches)
{
    Scene scene = duel(MODE_TEAMS);
    const int blue_bot = world_join(scene.world, "Bot", true);
    const int orange_bot = world_join(scene.world, "Bot", true);
    Error error;
    assert_true(world_switch_team(scene.world, 1, &error));
    assert_int_equal(scene_standing(&scene, 0).team, TEAM_BLUE);
    assert_int_equal(scene_standing(&scene, 1).team, TEAM_BLUE);
    assert_int_equal(scene_standing(&scene, blue_bot).team, TEAM_ORANGE);
    assert_int_equal(scene_standing(&scene, orange_bot).team, TEAM_ORANGE);
    scene_end(&scene);
}

TEST(a_lost_link_is_no_escape_and_a_long_absence_costs_no_more)
{
    Scene scene = duel(MODE_DEATHMATCH);
    scene_reach_play(&scene);
    scene_place(&scene, 1, vec2(36, 30));
    scene_use(&scene, 0, WEAPON_BLASTER);
    scene_step_until(&scene, EVENT_HIT, TICK_HZ);
    world_lose_link(scene.world, 1);
    world_set_away(scene.world, 1, false);
    assert_int_equal(scene_step_until(&scene, EVENT_SPAWN, 10 * TICK_HZ), 3 * TICK_HZ);
    assert_int_equal(scene_standing(&scene, 0).score, 1);

    world_lose_link(scene.world, 1);
    scene_step(&scene, 3 * TICK_HZ);
    world_set_away(scene.world, 1, false);
    assert_int_not_equal(scene_body(&scene, 1), ENTITY_NONE);
    assert_int_equal(scene_standing(&scene, 1).deaths, 1);
    scene_end(&scene);
}

TEST(a_bigger_crew_meets_more_guards)
{
    for (int crew = 1; crew <= 2; crew++) {
        Scene scene = scene_floor(64);
        MapObject *extra = map_add_object(scene.map, MAP_ENTITY, vec2(5, 5));
        extra->kind = KIND_GUARD;
        extra->min_players = 2;
        scene_start(&scene, MODE_DEATHMATCH);
        for (int i = 0; i < crew; i++) {
            scene_join(&scene, vec2(40, 40 + (float)i), 0);
        }
        scene_reach_play(&scene);
        assert_int_equal(scene_find(&scene, KIND_GUARD, NULL, 0), crew - 1);
        scene_end(&scene);
    }
}

TEST(a_deathmatch_goes_to_15_and_teams_to_30)
{
    for (int teams = 0; teams <= 1; teams++) {
        Scene scene = scene_floor(64);
        scene_start(&scene, teams ? MODE_TEAMS : MODE_DEATHMATCH);
        scene_join(&scene, vec2(30, 30), 0);
        scene_join(&scene, vec2(40, 30), 0);
        scene_reach_play(&scene);
        for (int kill = 0; kill < (teams ? 30 : 15); kill++) {
            scene_step(&scene, 6 * TICK_HZ);
            assert_int_equal(scene_round(&scene)->phase, PHASE_PLAY);
            stab(&scene, 0, 1);
        }
        assert_int_equal(scene_round(&scene)->outcome, OUTCOME_WON);
        scene_end(&scene);
    }
}

TEST(killing_a_creature_or_being_killed_by_one_scores_nothing)
{
    Scene scene = duel(MODE_DEATHMATCH);
    scene_reach_play(&scene);
    scene_place(&scene, 1, vec2(10, 10));
    const EntityId guard = scene_spawn(&scene, "guard 31.2 30 frozen=1");
    scene_use(&scene, 0, WEAPON_SWORD);
    scene_step_until(&scene, EVENT_DEATH, 20);
    assert_false(scene_has(&scene, guard));
    scene_spawn(&scene, "turret 6 10");
    scene_step_until(&scene, EVENT_DEATH, 10 * TICK_HZ);
    assert_int_equal(scene_standing(&scene, 1).deaths, 1);
    assert_int_equal(scene_standing(&scene, 0).score, 0);
    assert_int_equal(scene_standing(&scene, 1).score, 0);
    scene_end(&scene);
}

TEST(bolts_and_blades_pass_through_a_teammate)
{
    Scene scene = duel(MODE_TEAMS);
    const int teammate = scene_join(&scene, vec2(31.2F, 30), 0);
    scene_reach_play(&scene);
    scene_place(&scene, 0, vec2(30, 30));
    scene_place(&scene, teammate, vec2(31.2F, 30));
    scene_place(&scene, 1, vec2(36, 30));
    scene_use(&scene, 0, WEAPON_SWORD);
    scene_step(&scene, TICK_HZ);
    scene_use(&scene, 0, WEAPON_BLASTER);
    scene_step(&scene, TICK_HZ);
    assert_int_equal(scene_health(&scene, scene_body(&scene, teammate)), 100);
    assert_int_equal(scene_health(&scene, scene_body(&scene, 1)), 100 - 2 * 13);
    scene_end(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_is_hurt_or_noticed_in_the_warm_up_but_a_dummy_is),
        cmocka_unit_test(the_dead_return_after_three_seconds_far_from_rivals_and_protected_for_two),
        cmocka_unit_test(a_death_scores_for_the_rival_who_hit_within_five_seconds),
        cmocka_unit_test(rounds_follow_one_another_and_the_evening_is_totalled),
        cmocka_unit_test(a_joiner_takes_the_smaller_team_and_may_switch_only_in_the_warm_up),
        cmocka_unit_test(a_switch_never_empties_a_team_or_puts_one_three_ahead),
        cmocka_unit_test(a_bot_changes_places_with_one_who_switches),
        cmocka_unit_test(a_lost_link_is_no_escape_and_a_long_absence_costs_no_more),
        cmocka_unit_test(a_bigger_crew_meets_more_guards),
        cmocka_unit_test(a_deathmatch_goes_to_15_and_teams_to_30),
        cmocka_unit_test(killing_a_creature_or_being_killed_by_one_scores_nothing),
        cmocka_unit_test(bolts_and_blades_pass_through_a_teammate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
