#include "shared/bot/combat.h"
#include "shared/bot/navigation.h"
#include "shared/bot/stealth.h"
#include "tests/sim/bots/crew.h"
#include "tests/support/check_vec2.h"

static Agent agent_for_test(uint64_t seed)
{
    return (Agent){.skill = skill_get(SKILL_NORMAL),
                   .rng = rng_make(seed),
                   .pathfinder = pathfinder_create(999)};
}

static Agent *look(Crew *crew, Agent *agent, int seat)
{
    fog_update(crew->fog, crew->scene.world);
    agent->view = fog_view(crew->fog, seat);
    agent->position = pawn_position(&agent->view->own.pawn);
    agent->input = (Input){0};
    return agent;
}

TEST(two_rivals_get_past_each_other_in_a_corridor_one_tile_wide)
{
    /* The way takes 2.5 s with nobody in it. */
    const Vec2 ends[2] = {{1.5F, 2.5F}, {16.5F, 2.5F}};
    for (uint64_t seed = 0; seed < 20; seed++) {
        Crew crew = crew_start(scene_drawn((const char *const[]){"......######......", //
                                                                 "......######......", //
                                                                 ".S..............S.", //
                                                                 "......######......", //
                                                                 "......######......", NULL}),
                               MODE_DEATHMATCH);
        Agent agents[2] = {agent_for_test(2 * seed), agent_for_test(2 * seed + 1)};
        scene_join(&crew.scene, ends[0], 0);
        scene_join(&crew.scene, ends[1], 180);
        for (int tick = 1; tick <= 5 * TICK_HZ; tick++) {
            for (int seat = 0; seat < 2; seat++) {
                navigation_run_to(look(&crew, &agents[seat], seat), ends[1 - seat]);
                crew.scene.inputs[seat] = agents[seat].input;
            }
            scene_step(&crew.scene, 1);
        }
        for (int seat = 0; seat < 2; seat++) {
            assert_vec2(crew_position(&crew, seat), ends[1 - seat].x, ends[1 - seat].y, 0.6);
            pathfinder_destroy(agents[seat].pathfinder);
        }
        crew_end(&crew);
    }
}

TEST(it_backs_out_of_a_blocked_corridor_within_two_seconds_and_goes_round)
{
    Crew crew = crew_start(scene_drawn((const char *const[]){"......######......", //
                                                             ".S................", //
                                                             "......######......", //
                                                             "..................", NULL}),
                           MODE_RANGE);
    Agent agent = agent_for_test(1);
    scene_spawn(&crew.scene, "turret 8.5 1.5 frozen=1");
    scene_join(&crew.scene, vec2(1.5F, 1.5F), 0);
    int first_yield_tick = 0;
    for (int tick = 1; tick <= 8 * TICK_HZ; tick++) {
        navigation_run_to(look(&crew, &agent, 0), vec2(16.5F, 1.5F));
        crew.scene.inputs[0] = agent.input;
        if (first_yield_tick == 0 && agent.input.move_x < 0) {
            first_yield_tick = tick;
        }
        scene_step(&crew.scene, 1);
    }
    /* It meets the turret after 1 s. */
    assert_in_range(first_yield_tick, TICK_HZ, 3 * TICK_HZ);
    assert_vec2(crew_position(&crew, 0), 16.5, 1.5, 0.6);
    pathfinder_destroy(agent.pathfinder);
    crew_end(&crew);
}

TEST(a_lob_clears_a_wall_and_allows_for_the_wind)
{
    Crew crew = {.scene = scene_divided(TILE_WALL), .fog = fog_create()};
    Agent agent = agent_for_test(1);
    world_set_wind(crew.scene.world, vec2(-1, 2));
    scene_join(&crew.scene, vec2(17, 20), 0);
    assert_false(combat_lob(look(&crew, &agent, 0), WEAPON_DECOY, vec2(39, 39)));
    assert_int_equal(agent.input.buttons, 0);

    assert_true(combat_lob(&agent, WEAPON_DECOY, vec2(26, 18)));
    crew.scene.inputs[0] = agent.input;
    scene_use(&crew.scene, 0, WEAPON_DECOY);
    scene_step_until(&crew.scene, EVENT_BOUNCE, 5 * TICK_HZ);
    assert_vec2(scene_last_event(&crew.scene, EVENT_BOUNCE).position, 26, 18, 0.15);
    pathfinder_destroy(agent.pathfinder);
    crew_end(&crew);
}

static int health_after_a_grenade(bool dodging)
{
    Crew crew = crew_start(scene_floor(40), MODE_RANGE);
    Agent agent = agent_for_test(1);
    scene_join(&crew.scene, vec2(20, 20), 0);
    scene_spawn(&crew.scene, "grenade 20.5 20 z=3");
    for (int tick = 0; tick < 2 * TICK_HZ; tick++) {
        look(&crew, &agent, 0);
        if (dodging) {
            combat_dodge(&agent);
        }
        crew.scene.inputs[0] = agent.input;
        scene_step(&crew.scene, 1);
    }
    int health = scene_health(&crew.scene, scene_body(&crew.scene, 0));
    pathfinder_destroy(agent.pathfinder);
    crew_end(&crew);
    return health;
}

TEST(it_gets_out_from_under_a_grenade)
{
    assert_true(health_after_a_grenade(false) < 50);
    assert_int_equal(health_after_a_grenade(true), 100);
}

TEST(it_stabs_only_a_guard_whose_back_is_turned)
{
    Crew crew = crew_start(scene_floor(40), MODE_RANGE);
    Agent agent = agent_for_test(1);
    scene_spawn(&crew.scene, "guard 20 20 facing=0");
    scene_join(&crew.scene, vec2(20, 17), 0);
    assert_false(stealth_backstab(look(&crew, &agent, 0), 5));
    scene_place(&crew.scene, 0, vec2(16, 20));
    for (int tick = 0; tick < 2 * TICK_HZ; tick++) {
        stealth_backstab(look(&crew, &agent, 0), 5);
        crew.scene.inputs[0] = agent.input;
        scene_step(&crew.scene, 1);
    }
    assert_near(scene_last_event(&crew.scene, EVENT_DEATH).amount, 1, 0);
    assert_int_equal(scene_events(&crew.scene, EVENT_SUSPECTED), 0);
    pathfinder_destroy(agent.pathfinder);
    crew_end(&crew);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_rivals_get_past_each_other_in_a_corridor_one_tile_wide),
        cmocka_unit_test(it_backs_out_of_a_blocked_corridor_within_two_seconds_and_goes_round),
        cmocka_unit_test(a_lob_clears_a_wall_and_allows_for_the_wind),
        cmocka_unit_test(it_gets_out_from_under_a_grenade),
        cmocka_unit_test(it_stabs_only_a_guard_whose_back_is_turned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
