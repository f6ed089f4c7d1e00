/* Crashes, stalls and lost links, and coming back from each. */
#include "tests/sim/net/rig/rig.h"

/* A full team match of two, in which the second player has scored. */
static Rig *full_match(void)
{
    MatchOptions options = rig_options("empty:24");
    options.rotation[0].mode = MODE_TEAMS;
    options.max_clients = 2;
    Rig *rig = rig_create(&options);
    Guest *victim = rig_join(rig, "Ann", PERFECT_LINK);
    Guest *scorer = rig_join(rig, "Bob", LINK_OF_PING_MS(20));
    rig_walk_to(rig, victim, vec2(14, 12));
    rig_walk_to(rig, scorer, vec2(10, 12));
    scorer->input.buttons = BUTTON_WEAPON(WEAPON_BLASTER);
    for (int tick = 0; tick < SECONDS(10) && rig_standing(rig, scorer)->score == 0; tick++) {
        rig_run(rig, 1);
    }
    scorer->input.buttons = 0;
    assert_int_equal(rig_standing(rig, scorer)->score, 1);
    return rig;
}

static void assert_is_the_scorer(Rig *rig, Guest *guest)
{
    rig_run(rig, 5);
    assert_int_equal(guest_seat(guest), 1);
    const PlayerInfo *standing = view_player_info(guest->view, 1);
    assert_string_equal(standing->name, "Bob");
    assert_int_equal(standing->team, TEAM_ORANGE);
    assert_int_equal(standing->score, 1);
    assert_false(standing->away);
    assert_non_null(view_find(guest->view, guest->view->own.body));
}

static Guest *come_back_after(Rig *rig, int ticks)
{
    Token token = session_status(rig->guests[1].session)->token;
    guest_crash(&rig->guests[1]);
    rig_run(rig, ticks);
    return rig_add_guest(rig, (SessionOptions){.name = "Bob", .token = token}, PERFECT_LINK);
}

TEST(a_crashed_client_gets_its_seat_back_on_a_full_server)
{
    static const int ABSENCES[] = {0, SECONDS(2), SECONDS(59)};
    for (int i = 0; i < 3; i++) {
        Rig *rig = full_match();
        Guest *back = come_back_after(rig, ABSENCES[i]);
        rig_await(rig, back, SESSION_PLAYING, i == 0 ? SECONDS(0.7) : 10);
        assert_is_the_scorer(rig, back);
        assert_int_equal(match_counters(rig->match).held_seats, 0);
        rig_destroy(rig);
    }
}

TEST(a_seat_is_kept_from_strangers_for_a_minute_and_then_given_up)
{
    Rig *rig = full_match();
    guest_crash(&rig->guests[1]);
    rig_run(rig, SECONDS(65));
    assert_true(view_player_info(rig->guests[0].view, 1)->away);
    Guest *stranger = rig_add_guest(rig, (SessionOptions){.name = "Bob"}, PERFECT_LINK);
    rig_await(rig, stranger, SESSION_ENDED, 10);
    assert_int_equal(session_status(stranger->session)->reason, REFUSAL_FULL);

    rig_run(rig, SECONDS(6));
    assert_null(view_player_info(rig->guests[0].view, 1));
    assert_int_equal(rig_standing(rig, rig_join(rig, "Bob", PERFECT_LINK))->score, 0);
    rig_destroy(rig);
}

TEST(a_second_window_with_the_same_token_does_not_push_the_first_out)
{
    MatchOptions options = rig_options("empty:16");
    Rig *rig = rig_create(&options);
    Guest *first = rig_join(rig, "Ann", PERFECT_LINK);
    SessionOptions same = {.name = "Ann", .token = session_status(first->session)->token};
    Guest *second = rig_add_guest(rig, same, PERFECT_LINK);
    rig_await(rig, second, SESSION_PLAYING, SECONDS(0.6));
    assert_string_equal(rig_standing(rig, second)->name, "Ann 2");
    assert_int_equal(match_counters(rig->match).clients, 2);
    rig_destroy(rig);
}

TEST(a_lost_link_is_made_again_by_itself)
{
    Rig *rig = full_match();
    Guest *guest = &rig->guests[1];
    guest_set_faults(guest, (Faults){.partitioned = true});
    rig_await(rig, guest, SESSION_RECONNECTING, SECONDS(5.5));
    rig_run(rig, SECONDS(30));
    assert_non_null(guest->view);
    guest_set_faults(guest, PERFECT_LINK);
    rig_await(rig, guest, SESSION_PLAYING, SECONDS(1));
    assert_is_the_scorer(rig, guest);
    assert_int_equal(session_stats(guest->session).reconnections, 1);
    rig_destroy(rig);
}

TEST(reconnection_gives_up_after_a_minute)
{
    MatchOptions options = rig_options("empty:16");
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", PERFECT_LINK);
    rig->server_stalled = true;
    assert_in_range(rig_await(rig, guest, SESSION_ENDED, SECONDS(70)), SECONDS(60), SECONDS(70));
    assert_says(guest, "stopped answering");
    rig_destroy(rig);
}

/* Every input is on time and every frame interpolated, with no more lag than the link's own. */
static void assert_in_step(Rig *rig, Guest *guest, float ping_ms)
{
    uint64_t missed = match_counters(rig->match).missed_inputs;
    uint64_t frames = session_stats(guest->session).frames_interpolated;
    for (int tick = 0; tick < SECONDS(1); tick++) {
        input_set_move(&guest->input, vec2_from_angle(1, (float)tick * 20));
        rig_run(rig, 1);
        assert_near(session_stats(guest->session).prediction_error_m, 0, 0);
    }
    assert_int_equal(match_counters(rig->match).missed_inputs, missed);
    assert_int_equal(session_stats(guest->session).frames_interpolated - frames, SECONDS(1));
    assert_true(session_stats(guest->session).rewind_ms < ping_ms + 120);
}

TEST(after_a_stall_of_either_end_a_client_is_back_in_step_within_1_s)
{
    for (int server_stalls = 0; server_stalls <= 1; server_stalls++) {
        MatchOptions options = rig_options("empty:32");
        Rig *rig = rig_create(&options);
        Guest *guest = rig_join(rig, "Ann", LINK_OF_PING_MS(100));
        rig_run(rig, SECONDS(2));
        bool *stalled = server_stalls ? &rig->server_stalled : &guest->stalled;
        *stalled = true;
        rig_run(rig, SECONDS(3));
        *stalled = false;
        rig_run(rig, SECONDS(1));
        assert_in_step(rig, guest, 100);
        rig_destroy(rig);
    }
}

TEST(the_clocks_follow_a_change_of_latency)
{
    MatchOptions options = rig_options("empty:32");
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", PERFECT_LINK);
    rig_run(rig, SECONDS(2));
    guest_set_faults(guest, LINK_OF_PING_MS(300));
    rig_run(rig, SECONDS(2));
    assert_in_step(rig, guest, 450);
    guest_set_faults(guest, PERFECT_LINK);
    rig_run(rig, SECONDS(7));
    assert_in_step(rig, guest, 0);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crashed_client_gets_its_seat_back_on_a_full_server),
        cmocka_unit_test(a_seat_is_kept_from_strangers_for_a_minute_and_then_given_up),
        cmocka_unit_test(a_second_window_with_the_same_token_does_not_push_the_first_out),
        cmocka_unit_test(a_lost_link_is_made_again_by_itself),
        cmocka_unit_test(reconnection_gives_up_after_a_minute),
        cmocka_unit_test(after_a_stall_of_either_end_a_client_is_back_in_step_within_1_s),
        cmocka_unit_test(the_clocks_follow_a_change_of_latency),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
