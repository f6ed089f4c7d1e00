/* The hunt and the artillery duel. */
#include "shared/game/cannon.h"
#include "shared/sim/fog.h"
#include "tests/sim/rules/scene.h"

static Scene contest(ModeId mode, int players)
{
    Scene scene = scene_floor(80);
    map_add_object(scene.map, MAP_TREASURE, vec2(70, 70));
    map_add_object(scene.map, MAP_EXIT, vec2(2, 2))->size = vec2(2, 2);
    map_add_entity(scene.map, KIND_CELL, vec2(70, 5));
    scene.map->settings = (MapSettings){.has_wind = true, .wind = {0, 2}};
    scene.tuning.artillery_gust = 0;
    scene.tuning.round_length = mode == MODE_HUNT ? 30 : 600;
    scene_start(&scene, mode);
    for (int seat = 0; seat < players; seat++) {
        scene_join(&scene, vec2(10, 10 + 20 * (float)seat), 0);
    }
    scene_reach_play(&scene);
    return scene;
}

static bool is_sent(const Scene *scene, int viewer, int seat)
{
    Fog *fog = fog_create();
    fog_update(fog, scene->world);
    int count;
    const uint16_t *slots = fog_select(fog, (Viewer){viewer, FOG_MARGIN_MAX_M}, &count);
    bool found = false;
    for (int i = 0; i < count; i++) {
        found |= slots[i] == entity_id_slot(scene_body(scene, seat));
    }
    fog_destroy(fog);
    return found;
}

TEST(a_warden_is_sent_only_thieves_in_the_torch_close_by_or_on_camera)
{
    Scene scene = contest(MODE_HUNT, 4);
    scene_place(&scene, 0, vec2(40, 40));
    scene_spawn(&scene, "camera 20 60 facing=0 frozen=1");
    static const struct {
        float x, y;
        bool sent;
    } cases[] = {{53.9F, 40, true}, {54.1F, 40, false}, {50, 46.9F, true}, {50, 47.1F, false},
                 {38.1F, 40, true}, {37.9F, 40, false}, {30, 60, true},    {19, 60, false}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scene_visit(&scene, 1, cases[i].x, cases[i].y);
        assert_int_equal(is_sent(&scene, 0, 1), cases[i].sent);
        assert_true(is_sent(&scene, 1, 0));
    }
    input_set_aim(&scene.inputs[0], 90);
    scene_step(&scene, 5);
    assert_near(scene_entity(&scene, scene_body(&scene, 0)).facing_deg, 30, 0.2);
    scene_end(&scene);
}

TEST(a_thief_has_no_blaster_waits_in_the_cell_and_is_a_warden_in_the_second_half)
{
    Scene scene = contest(MODE_HUNT, 2);
    scene_place(&scene, 0, vec2(40, 40));
    scene_visit(&scene, 1, 44, 40);
    scene_use(&scene, 1, WEAPON_BLASTER);
    assert_int_equal(scene_events(&scene, EVENT_SHOT), 0);
    scene_use(&scene, 0, WEAPON_BLASTER);
    scene_step_until(&scene, EVENT_DEATH, TICK_HZ);
    assert_true(vec2_within(scene_position(&scene, scene_body(&scene, 1)), vec2(70, 5), 0.01F));
    assert_in_range(scene_step_until(&scene, EVENT_SPAWN, 21 * TICK_HZ), 20 * TICK_HZ - 1,
                    20 * TICK_HZ);
    scene_step_until(&scene, EVENT_ROUND_END, 30 * TICK_HZ);
    assert_int_equal(scene_round(&scene)->winning_team, TEAM_ORANGE);
    scene_step_until(&scene, EVENT_ROUND_START, 30 * TICK_HZ);
    assert_int_equal(scene_round(&scene)->stage, 2);
    assert_int_equal(scene_standing(&scene, 0).team, TEAM_BLUE);
    assert_int_equal(scene_standing(&scene, 1).team, TEAM_ORANGE);
    scene_end(&scene);
}

static void press(Scene *scene, int seat, unsigned button)
{
    scene->inputs[seat].buttons = (uint16_t)button;
    scene_step(scene, 1);
    scene->inputs[seat].buttons = 0;
    scene_step(scene, 6);
}

static Scene duel(ShellType shell)
{
    Scene scene = contest(MODE_ARTILLERY, 2);
    for (int seat = 0; seat < 2; seat++) {
        input_set_throw(&scene.inputs[seat], seat == 0 ? 80 : 90, 60);
    }
    for (ShellType type = SHELL_PLAIN; type < shell; type++) {
        press(&scene, 0, BUTTON_NEXT_SHELL);
    }
    return scene;
}

static Vec2 fire(Scene *scene)
{
    press(scene, 0, BUTTON_FIRE);
    assert_int_not_equal(scene_round(scene)->stage_end_tick, 0);
    press(scene, 1, BUTTON_FIRE);
    scene_step_until(scene, EVENT_BLAST, 10 * TICK_HZ);
    return scene_last_event(scene, EVENT_BLAST).position;
}

TEST(a_shell_lands_where_the_closed_form_says_for_the_wind)
{
    Scene scene = duel(SHELL_PLAIN);
    const double speed = 0.8 * 24;
    const double up = speed * sqrt(3) / 2;
    const double time_s = (up + sqrt(up * up + 2 * 10 * 1.2)) / 10;
    const Vec2 blast = fire(&scene);
    assert_near(blast.x, 10 + speed / 2 * time_s, 0.15);
    assert_near(blast.y, 10 + time_s * time_s, 0.15);
    scene_end(&scene);
}

TEST(a_twin_is_two_shells_a_bouncing_one_goes_further_and_a_well_bends_the_next_volley)
{
    Scene scene = duel(SHELL_WELL);
    const Vec2 plain = fire(&scene);
    scene_step(&scene, 3 * TICK_HZ);
    assert_false(vec2_within(fire(&scene), plain, 0.5F));
    scene_end(&scene);
    scene = duel(SHELL_BOUNCING);
    scene_step_until(&scene, EVENT_BOUNCE, 20 * TICK_HZ);
    assert_int_equal(scene_events(&scene, EVENT_BLAST), 0);
    scene_end(&scene);
    scene = duel(SHELL_TWIN);
    scene_step_until(&scene, EVENT_VOLLEY, 12 * TICK_HZ);
    assert_int_equal(scene_find(&scene, KIND_SHELL, (EntityId[4]){0}, 4), 3);
    scene_end(&scene);
}

TEST(a_gunner_walks_3_m_a_volley_and_the_shrinking_field_ends_the_duel)
{
    Scene scene = duel(SHELL_PLAIN);
    input_set_move(&scene.inputs[0], vec2(0, -1));
    scene_step(&scene, 5 * TICK_HZ);
    assert_near(scene_position(&scene, scene_body(&scene, 0)).y, 7, 0.05);
    input_set_move(&scene.inputs[0], vec2(0, 0));
    scene_step_until(&scene, EVENT_ROUND_END, 400 * TICK_HZ);
    assert_in_range(scene_round(&scene)->stage, 12, 20);
    assert_int_equal(scene_round(&scene)->winning_seat, 1);
    scene_end(&scene);
}

TEST(a_stand_in_is_a_thief_again_once_the_warden_is_back)
{
    Scene scene = contest(MODE_HUNT, 3);
    for (int away = 1; away >= 0; away--) {
        world_set_away(scene.world, 0, away);
        scene_step(&scene, 2);
        assert_int_equal(scene_standing(&scene, 1).team, away ? TEAM_ORANGE : TEAM_BLUE);
    }
    scene_end(&scene);
}

TEST(a_duel_outlasts_a_short_absence_and_ends_when_the_rival_leaves)
{
    Scene scene = duel(SHELL_PLAIN);
    for (int away = 1; away >= 0; away--) {
        world_set_away(scene.world, 1, away);
        scene_step(&scene, TICK_HZ);
    }
    assert_int_equal(scene_round(&scene)->phase, PHASE_PLAY);
    assert_near(scene_position(&scene, scene_body(&scene, 1)).y, 30, 0.01);
    world_leave(scene.world, 1);
    scene_step(&scene, 1);
    assert_int_equal(scene_round(&scene)->winning_seat, 0);
    scene_end(&scene);
}

TEST(a_stalled_gunner_fires_as_they_last_aimed)
{
    Scene scene = duel(SHELL_PLAIN);
    scene_step(&scene, 1);
    scene.inputs[0] = (Input){0};
    scene_step_until(&scene, EVENT_BLAST, 20 * TICK_HZ);
    assert_true(scene_last_event(&scene, EVENT_BLAST).position.x > 40);
    scene_end(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_warden_is_sent_only_thieves_in_the_torch_close_by_or_on_camera),
        cmocka_unit_test(
            a_thief_has_no_blaster_waits_in_the_cell_and_is_a_warden_in_the_second_half),
        cmocka_unit_test(a_shell_lands_where_the_closed_form_says_for_the_wind),
        cmocka_unit_test(
            a_twin_is_two_shells_a_bouncing_one_goes_further_and_a_well_bends_the_next_volley),
        cmocka_unit_test(a_gunner_walks_3_m_a_volley_and_the_shrinking_field_ends_the_duel),
        cmocka_unit_test(a_stand_in_is_a_thief_again_once_the_warden_is_back),
        cmocka_unit_test(a_duel_outlasts_a_short_absence_and_ends_when_the_rival_leaves),
        cmocka_unit_test(a_stalled_gunner_fires_as_they_last_aimed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
