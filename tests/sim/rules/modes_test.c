#include "shared/base/text.h"
#include "tests/sim/rules/scene.h"

static const Round *round_of(const Scene *scene)
{
    return world_round(scene->world);
}

static Standing standing(const Scene *scene, int seat)
{
    return world_standings(scene->world)[seat];
}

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

/* By nobody's hand. */
static void shell(Scene *scene, int seat)
{
    const Vec2 at = scene_position(scene, scene_body(scene, seat));
    scene_spawn(scene, "grenade %f %f fuse=0", at.x, at.y);
    scene_spawn(scene, "grenade %f %f fuse=0", at.x, at.y);
    scene_step_until(scene, EVENT_DEATH, 2);
}

TEST(nobody_is_hurt_or_noticed_in_the_warm_up_but_a_dummy_is)
{
    Scene scene = duel(MODE_DEATHMATCH);
    const EntityId guard = scene_spawn(&scene, "guard 28 30 frozen=1");
    const EntityId dummy = scene_spawn(&scene, "dummy 30 32");
    scene_spawn(&scene, "grenade 31 31.5 fuse=0");
    scene_use(&scene, 0, WEAPON_BLASTER);
    scene_step(&scene, 2 * TICK_HZ);
    assert_int_equal(round_of(&scene)->phase, PHASE_WARMUP);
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
    assert_int_equal(standing(&scene, 0).score, 1);
    assert_int_equal(standing(&scene, 1).deaths, 1);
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
    shell(&scene, 1);
    const int score = standing(&scene, 0).score;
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
    const Vec2 wind = round_of(&scene)->wind;
    stab(&scene, 0, 1);
    scene_step_until(&scene, EVENT_SPAWN, 10 * TICK_HZ);
    stab(&scene, 0, 1);
    assert_int_equal(round_of(&scene)->phase, PHASE_RESULTS);
    assert_int_equal(round_of(&scene)->winning_seat, 0);
    assert_int_equal(scene_step_until(&scene, EVENT_ROUND_START, 60 * TICK_HZ), (15 + 3) * TICK_HZ);
    assert_int_equal(round_of(&scene)->number, 2);
    assert_false(vec2_equal(round_of(&scene)->wind, wind));
    assert_int_equal(standing(&scene, 0).score, 0);
    assert_int_equal(standing(&scene, 0).total_score, 2);
    assert_int_equal(standing(&scene, 0).wins, 1);
    assert_int_equal(scene_step_until(&scene, EVENT_ROUND_END, 400 * TICK_HZ), 300 * TICK_HZ);
    assert_int_equal(round_of(&scene)->outcome, OUTCOME_DRAWN);
    scene_end(&scene);
}

TEST(a_joiner_takes_the_smaller_team_and_may_switch_only_in_the_warm_up)
{
    Scene scene = duel(MODE_TEAMS);
    assert_int_not_equal(standing(&scene, 0).team, standing(&scene, 1).team);
    const int rival = scene_join(&scene, vec2(5, 5), 0);
    Error error;
    assert_true(world_switch_team(scene.world, rival, &error));
    assert_true(world_switch_team(scene.world, 1, &error));
    assert_int_equal(standing(&scene, 0).team, standing(&scene, 1).team);
    assert_int_not_equal(standing(&scene, rival).team, standing(&scene, 0).team);
    scene_reach_play(&scene);
    assert_false(world_switch_team(scene.world, rival, &error));
    assert_false(world_switch_team(scene.world, 1, &error));

    stab(&scene, 0, rival);
    scene_step_until(&scene, EVENT_SPAWN, 10 * TICK_HZ);
    stab(&scene, 1, rival);
    assert_int_equal(scene_health(&scene, scene_body(&scene, 0)), 100);
    assert_int_equal(round_of(&scene)->winning_team, standing(&scene, 0).team);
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
    assert_int_equal(standing(&scene, 0).team, TEAM_BLUE);
    assert_int_equal(standing(&scene, 1).team, TEAM_BLUE);
    assert_int_equal(standing(&scene, blue_bot).team, TEAM_ORANGE);
    assert_int_equal(standing(&scene, orange_bot).team, TEAM_ORANGE);
    scene_end(&scene);
}

static Scene heist(void)
{
    static const char *const rows[] = {"ES....................T.", "........................",
                                       "......................T.", NULL};
    Scene scene = scene_drawn(rows);
    scene.tuning.heist_treasures = 1;
    scene.tuning.heist_treasures_each = 0.5F;
    scene_start(&scene, MODE_HEIST);
    scene_join(&scene, vec2(2, 1.5F), 0);
    scene_join(&scene, vec2(2, 2.5F), 0);
    scene_reach_play(&scene);
    return scene;
}

static void visit(Scene *scene, int seat, float x, float y)
{
    scene_place(scene, seat, vec2(x, y));
    scene_step(scene, 1);
}

TEST(a_heist_is_won_by_carrying_the_treasures_out_one_each_and_slowly)
{
    Scene scene = heist();
    assert_int_equal(round_of(&scene)->goal, 2);
    visit(&scene, 0, 22.5F, 0.5F);
    visit(&scene, 0, 22.5F, 2.5F);
    assert_int_equal(scene_events(&scene, EVENT_PICKUP), 1);
    input_set_move(&scene.inputs[0], vec2(-1, 0));
    scene_step(&scene, TICK_HZ);
    assert_near(scene_position(&scene, scene_body(&scene, 0)).x, 22.5 - 4, 0.03);
    visit(&scene, 0, 0.6F, 0.5F);
    assert_int_equal(round_of(&scene)->phase, PHASE_PLAY);

    visit(&scene, 1, 22.5F, 2.5F);
    scene_place(&scene, 1, vec2(12, 2));
    scene_spawn(&scene, "guard 10 2 frozen=1");
    scene_step_until(&scene, EVENT_SPOTTED, 2 * TICK_HZ);
    visit(&scene, 1, 0.5F, 0.5F);
    assert_int_equal(round_of(&scene)->outcome, OUTCOME_WON);
    assert_int_equal(standing(&scene, 0).score, 10 + 15);
    assert_int_equal(standing(&scene, 1).score, 10);
    scene_end(&scene);
}

TEST(a_downed_carrier_drops_the_treasure_and_a_teammate_revives_them_in_two_seconds)
{
    Scene scene = heist();
    const EntityId body = scene_body(&scene, 0);
    visit(&scene, 0, 22.5F, 0.5F);
    visit(&scene, 0, 12, 1.5F);
    shell(&scene, 0);
    input_set_move(&scene.inputs[0], vec2(1, 0));
    scene_step(&scene, TICK_HZ);
    assert_int_equal(scene_find(&scene, KIND_TREASURE, NULL, 0), 2);
    assert_near(scene_position(&scene, body).x, 12, 0);
    scene_place(&scene, 1, vec2(11, 1.5F));
    assert_int_equal(scene_step_until(&scene, EVENT_REVIVE, 5 * TICK_HZ), 2 * TICK_HZ);
    assert_int_equal(scene_health(&scene, body), 50);
    assert_int_equal(standing(&scene, 1).revives, 1);
    scene_end(&scene);
}

static int ticks_lost_by_killing(const char *creature, WeaponId weapon)
{
    Scene scene = heist();
    const Tick end_tick = round_of(&scene)->phase_end_tick;
    scene_spawn(&scene, "%s 3.4 1.5 facing=0 frozen=1", creature);
    scene.inputs[0].buttons = (uint16_t)BUTTON_WEAPON(weapon);
    scene_step_until(&scene, EVENT_DEATH, 2 * TICK_HZ);
    const int lost = (int)(end_tick - round_of(&scene)->phase_end_tick);
    assert_int_equal(scene_events(&scene, EVENT_ALARM), lost > 0);
    scene_end(&scene);
    return lost;
}

TEST(a_kill_in_the_open_takes_ten_seconds_off_a_heist)
{
    assert_int_equal(ticks_lost_by_killing("guard", WEAPON_BLASTER), 10 * TICK_HZ);
    assert_int_equal(ticks_lost_by_killing("guard", WEAPON_SWORD), 0);
    assert_int_equal(ticks_lost_by_killing("crow", WEAPON_SWORD), 0);
}

TEST(only_the_clock_loses_a_heist)
{
    Scene scene = heist();
    visit(&scene, 0, 10, 1.5F);
    visit(&scene, 1, 16, 1.5F);
    shell(&scene, 0);
    shell(&scene, 1);
    assert_near(scene_step_until(&scene, EVENT_SPAWN, 20 * TICK_HZ), 15 * TICK_HZ, 1);
    assert_int_equal(round_of(&scene)->phase, PHASE_PLAY);
    scene_step_until(&scene, EVENT_ROUND_END, 300 * TICK_HZ);
    assert_int_equal(round_of(&scene)->outcome, OUTCOME_LOST);
    scene_end(&scene);
}

TEST(a_carrier_who_leaves_drops_the_treasure)
{
    Scene scene = heist();
    visit(&scene, 0, 22.5F, 0.5F);
    visit(&scene, 1, 22.5F, 2.5F);
    world_leave(scene.world, 0);
    world_set_away(scene.world, 1, true);
    scene_step(&scene, 1);
    assert_int_equal(scene_find(&scene, KIND_TREASURE, NULL, 0), 2);
    scene_end(&scene);
}

TEST(fill_in_bots_add_treasures_only_when_no_person_plays)
{
    for (int people = 0; people <= 1; people++) {
        Scene scene = scene_floor(32);
        scene.tuning.heist_treasures = 2;
        scene.tuning.heist_treasures_each = 1;
        scene_start(&scene, MODE_HEIST);
        for (int seat = 0; seat < 3; seat++) {
            world_join(scene.world, "Thief", seat >= people);
        }
        scene_reach_play(&scene);
        assert_int_equal(round_of(&scene)->goal, people > 0 ? 2 + 1 : 2 + 3);
        scene_end(&scene);
    }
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

static Scene station(const char *name)
{
    Scene scene = scene_floor(40);
    MapObject *area = map_add_object(scene.map, MAP_STATION, vec2(10, 10));
    area->size = vec2(16, 16);
    text_copy(area->text, sizeof area->text, name);
    scene_start(&scene, MODE_RANGE);
    scene_join(&scene, vec2(10, 10), 0);
    return scene;
}

TEST(the_vision_station_lights_the_markers_in_your_own_cone)
{
    Scene scene = station(STATION_VISION);
    const EntityId inside = scene_spawn(&scene, "marker 15 14");
    const EntityId outside = scene_spawn(&scene, "marker 14 15");
    scene_step(&scene, 1);
    assert_true(scene_sighting(&scene, inside).flags & ENTITY_LIT);
    assert_false(scene_sighting(&scene, outside).flags & ENTITY_LIT);
    scene_end(&scene);
}

TEST(a_click_in_the_gravity_station_drops_a_ball_instead_of_firing)
{
    Scene scene = station(STATION_GRAVITY);
    input_set_throw(&scene.inputs[0], 40, 45);
    input_set_aim(&scene.inputs[0], 90);
    scene_use(&scene, 0, WEAPON_BLASTER);
    scene_step(&scene, 89);
    /* Half its speed from a 5 m drop is a 1.25 m apex, half a second after it lands. */
    assert_near(scene_report(&scene, scene_only(&scene, KIND_BALL)).position.z, 1.25, 0.01);
    assert_near(scene_position(&scene, scene_only(&scene, KIND_BALL)).x, 10, 0.001);
    assert_int_equal(scene_events(&scene, EVENT_SHOT), 0);
    scene_end(&scene);
}

TEST(the_range_has_wind_only_in_the_artillery_station)
{
    Scene scene = station(STATION_ARTILLERY);
    assert_near(vec2_length(round_of(&scene)->wind), 0, 0);
    scene_step(&scene, 1);
    assert_true(vec2_length(round_of(&scene)->wind) > 0);
    visit(&scene, 0, 30, 30);
    assert_near(vec2_length(round_of(&scene)->wind), 0, 0);
    scene_end(&scene);
}

TEST(the_lesson_follows_what_the_player_does)
{
    Scene scene = station(STATION_LESSON);
    scene.inputs[0] = (Input){.move_x = 127, .buttons = BUTTON_SNEAK};
    scene_step_until(&scene, EVENT_LESSON, 3 * TICK_HZ);
    assert_int_equal(world_own_state(scene.world, 0).lesson_step, LESSON_DECOY);
    scene.inputs[0] = (Input){0};
    scene_use(&scene, 0, WEAPON_DECOY);
    assert_int_equal(world_own_state(scene.world, 0).lesson_step, LESSON_BACKSTAB);
    scene_spawn(&scene, "guard 16.3 10 frozen=1");
    scene_use(&scene, 0, WEAPON_SWORD);
    scene_step(&scene, 20);
    assert_int_equal(world_own_state(scene.world, 0).lesson_step, LESSON_STEAL);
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
    assert_int_equal(standing(&scene, 0).score, 1);

    world_lose_link(scene.world, 1);
    scene_step(&scene, 3 * TICK_HZ);
    world_set_away(scene.world, 1, false);
    assert_int_not_equal(scene_body(&scene, 1), ENTITY_NONE);
    assert_int_equal(standing(&scene, 1).deaths, 1);
    scene_end(&scene);
}

TEST(a_heist_grows_for_those_who_join_before_the_first_delivery)
{
    Scene scene = heist();
    const int spawns = scene_events(&scene, EVENT_SPAWN);
    world_reserve(scene.world, "Loading");
    world_reserve(scene.world, "Loading");
    scene_step(&scene, 1);
    assert_int_equal(round_of(&scene)->goal, 3);
    assert_int_equal(scene_events(&scene, EVENT_SPAWN), spawns);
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
        cmocka_unit_test(a_heist_is_won_by_carrying_the_treasures_out_one_each_and_slowly),
        cmocka_unit_test(
            a_downed_carrier_drops_the_treasure_and_a_teammate_revives_them_in_two_seconds),
        cmocka_unit_test(a_kill_in_the_open_takes_ten_seconds_off_a_heist),
        cmocka_unit_test(only_the_clock_loses_a_heist),
        cmocka_unit_test(a_carrier_who_leaves_drops_the_treasure),
        cmocka_unit_test(fill_in_bots_add_treasures_only_when_no_person_plays),
        cmocka_unit_test(a_bigger_crew_meets_more_guards),
        cmocka_unit_test(the_vision_station_lights_the_markers_in_your_own_cone),
        cmocka_unit_test(a_click_in_the_gravity_station_drops_a_ball_instead_of_firing),
        cmocka_unit_test(the_range_has_wind_only_in_the_artillery_station),
        cmocka_unit_test(the_lesson_follows_what_the_player_does),
        cmocka_unit_test(a_lost_link_is_no_escape_and_a_long_absence_costs_no_more),
        cmocka_unit_test(a_heist_grows_for_those_who_join_before_the_first_delivery),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
