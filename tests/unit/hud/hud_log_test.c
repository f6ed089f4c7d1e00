#include "client/hud/hud_log.h"

#include "client/hud/hint_progress.h"
#include "client/hud/net_history.h"
#include "tests/support/check.h"
#include "tests/support/fake_view.h"

static void tell(HudLog *log, FakeView *fake, Event event)
{
    event.subject = fake_view_party(&fake->entities[0]);
    fake_view_raise(fake, event);
    hud_log_update(log, &fake->view, TICK_S);
}

TEST(the_death_screen_says_who_saw_and_who_hit)
{
    FakeView *fake = fake_view_create(MODE_DEATHMATCH);
    Party rival = fake_view_party(fake_view_add_player(fake, 1, TEAM_NONE, vec2(5, 5)));
    Party turret = fake_view_party(fake_view_add(fake, KIND_TURRET, vec2(9, 9)));
    HudLog log = hud_log_make();
    tell(&log, fake, (Event){EVENT_SPOTTED, .position = {17, 16}, .actor = turret});
    tell(&log, fake, (Event){EVENT_DEATH, .actor = rival, .weapon = WEAPON_GRENADE});
    assert_string_equal(log.seen_by, "A turret had spotted you from above, 5 m away");
    assert_string_equal(log.death_cause, "Seat 1 got you with a grenade");

    tell(&log, fake, (Event){EVENT_SPAWN, .actor = PARTY_NOBODY});
    tell(&log, fake, (Event){EVENT_DEATH, .actor = rival, .weapon = WEAPON_SWORD, .amount = 1});
    assert_string_equal(log.seen_by, "");
    assert_string_equal(log.death_cause, "Seat 1 stabbed you in the back");
    fake_view_destroy(fake);
}

TEST(the_feed_keeps_a_name_after_its_player_leaves)
{
    FakeView *fake = fake_view_create(MODE_DEATHMATCH);
    Party rival = fake_view_party(fake_view_add_player(fake, 1, TEAM_NONE, vec2(5, 5)));
    HudLog log = hud_log_make();
    for (int i = 0; i < HUD_LOG_FEED_MAX + 3; i++) {
        tell(&log, fake, (Event){EVENT_DEATH, .actor = rival});
    }
    fake->player_infos[1] = (PlayerInfo){0};
    assert_int_equal(log.feed_count, HUD_LOG_FEED_MAX);
    assert_string_equal(log.feed[HUD_LOG_FEED_MAX - 1].actor.text, "Seat 1");
    fake_view_destroy(fake);
}

TEST(hints_skip_what_was_tried_and_end_with_the_first_round)
{
    FakeView *fake = fake_view_create(MODE_HEIST);
    Aim aim = {.active = true, .throwing = WEAPON_NONE};
    HintProgress hints = {0};
    hint_progress_update(&hints, &fake->view, aim, 3);
    assert_int_equal(hints.hint, HINT_MOVE);

    fake->entities[0].velocity = vec2(2.5F, 0);
    fake->entities[0].flags = ENTITY_SNEAKING;
    hint_progress_update(&hints, &fake->view, aim, TICK_S);
    assert_int_equal(hints.hint, HINT_DECOY);

    fake->view.round.phase = PHASE_RESULTS;
    hint_progress_update(&hints, &fake->view, aim, TICK_S);
    assert_int_equal(hints.hint, HINT_NONE);
    fake_view_destroy(fake);
}

TEST(a_hint_waits_while_a_menu_is_open_or_the_player_is_down)
{
    FakeView *fake = fake_view_create(MODE_HEIST);
    Aim playing = {.active = true, .throwing = WEAPON_NONE};
    HintProgress hints = {0};
    hint_progress_update(&hints, &fake->view, (Aim){.throwing = WEAPON_NONE}, 60);
    fake->entities[0].flags = ENTITY_DOWNED;
    hint_progress_update(&hints, &fake->view, playing, 60);
    assert_int_equal(hints.hint, HINT_MOVE);

    fake->entities[0].flags = 0;
    hint_progress_update(&hints, &fake->view, playing, 60);
    assert_int_equal(hints.hint, HINT_SNEAK);
    fake_view_destroy(fake);
}

TEST(the_net_graph_shows_rates_and_the_worst_error)
{
    NetHistory history = {0};
    net_history_update(&history, &(SessionStats){.bytes_down = 90000}, 0);
    net_history_update(&history, &(SessionStats){.bytes_down = 91000, .prediction_error_m = 0.2F},
                       0.1F);
    net_history_update(&history, &(SessionStats){.bytes_down = 94000}, 0.4F);
    assert_near(history.series[NET_DOWN_KB_S][NET_HISTORY_SAMPLES - 1], 8, 0.001);
    assert_near(history.series[NET_ERROR_CM][NET_HISTORY_SAMPLES - 1], 20, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_death_screen_says_who_saw_and_who_hit),
        cmocka_unit_test(the_feed_keeps_a_name_after_its_player_leaves),
        cmocka_unit_test(hints_skip_what_was_tried_and_end_with_the_first_round),
        cmocka_unit_test(a_hint_waits_while_a_menu_is_open_or_the_player_is_down),
        cmocka_unit_test(the_net_graph_shows_rates_and_the_worst_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
