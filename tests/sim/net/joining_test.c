/* Getting in, and each way of being refused. */
#include "tests/sim/net/rig/rig_puppet.h"
#include "tests/support/match_change.h"

static Guest *assert_refused(Rig *rig, SessionOptions options, Refusal reason, const char *word)
{
    Guest *guest = rig_add_guest(rig, options, PERFECT_LINK);
    rig_await(rig, guest, SESSION_ENDED, SECONDS(5));
    assert_int_equal(session_status(guest->session)->reason, reason);
    assert_says(guest, word);
    return guest;
}

TEST(a_joiner_is_told_the_map_tuning_roster_and_greeting)
{
    MatchOptions options = rig_options("random:32");
    options.name = "The Attic";
    options.motd = "Pizza at nine";
    options.tuning.player_run_speed = 7.25F;
    Rig *rig = rig_create(&options);
    rig_join(rig, "Ann", PERFECT_LINK);
    rig_run(rig, SECONDS(1));
    Guest *late = rig_join(rig, "ann", LINK_OF_PING_MS(80));
    rig_run(rig, 10);

    const View *view = late->view;
    assert_string_equal(session_status(late->session)->server_name, "The Attic");
    assert_string_equal(session_status(late->session)->motd, "Pizza at nine");
    assert_memory_equal(view->tuning, &options.tuning, sizeof(Tuning));
    assert_memory_equal(view->map->tiles.tiles, world_map(match_world(rig->match))->tiles.tiles,
                        32 * 32);
    assert_int_equal(view->round.phase, PHASE_PLAY);
    assert_string_equal(view_player_info(view, 0)->name, "Ann");
    assert_string_equal(view_player_info(view, view->seat)->name, "ann 2");
    assert_non_null(view_find(view, view->own.body));
    rig_destroy(rig);
}

TEST(an_address_where_nothing_answers_is_reported_within_5_s)
{
    Rig *rig = rig_create(NULL);
    SessionOptions options = {.server = {host_from_ipv4(0x0A630001), 4242}};
    assert_says(assert_refused(rig, options, REFUSAL_TIMEOUT, "10.99.0.1:4242"), "firewall");
    rig_destroy(rig);
}

TEST(a_full_server_says_so_and_bots_take_no_seat)
{
    MatchOptions options = rig_options("empty:16");
    options.max_clients = 2;
    options.bots = 3;
    Rig *rig = rig_create(&options);
    assert_int_equal(match_counters(rig->match).bots, 3);
    Guest *first = rig_join(rig, "One", PERFECT_LINK);
    rig_join(rig, "Two", PERFECT_LINK);
    assert_int_equal(match_counters(rig->match).bots, 1);
    assert_refused(rig, (SessionOptions){0}, REFUSAL_FULL, "full");

    session_leave(first->session, rig->now_ns);
    rig_run(rig, 5);
    assert_int_equal(match_counters(rig->match).bots, 2);
    rig_join(rig, "Three", PERFECT_LINK);
    rig_destroy(rig);
}

TEST(a_password_must_be_proved_and_guesses_are_limited)
{
    MatchOptions options = rig_options("empty:16");
    options.password = "open sesame";
    Rig *rig = rig_create(&options);
    assert_refused(rig, (SessionOptions){0}, REFUSAL_PASSWORD_NEEDED, "password");
    assert_refused(rig, (SessionOptions){.password = "open"}, REFUSAL_PASSWORD_WRONG, "password");
    Guest *guest = rig_add_guest(rig, (SessionOptions){.password = "open sesame"}, PERFECT_LINK);
    rig_await(rig, guest, SESSION_PLAYING, SECONDS(1));

    for (int guess = 1; guess <= 7; guess++) {
        Guest *guesser = rig_add_guest_at(
            rig, 0x0A0A0A0A,
            (SessionOptions){.password = guess < 7 ? "a guess" : options.password});
        rig_await(rig, guesser, SESSION_ENDED, SECONDS(1));
        assert_int_equal(session_status(guesser->session)->reason,
                         guess <= 5 ? REFUSAL_PASSWORD_WRONG : REFUSAL_TOO_MANY_GUESSES);
    }
    assert_int_equal(match_counters(rig->match).joins, 1);
    rig_destroy(rig);
}

static bool admits_nobody(void *context, Address address)
{
    *(Address *)context = address;
    return false;
}

TEST(the_host_can_ban_an_address)
{
    Address asked = {0};
    MatchOptions options = rig_options("empty:16");
    options.hooks = (MatchHooks){.context = &asked, .admits = admits_nobody};
    Rig *rig = rig_create(&options);
    Guest *guest = assert_refused(rig, (SessionOptions){0}, REFUSAL_BANNED, "banned");
    assert_true(address_equal(asked, transport_address(guest->transport)));
    rig_destroy(rig);
}

TEST(a_spectator_sees_everyone_unless_the_host_forbids_it)
{
    MatchOptions options = rig_options("empty:200");
    options.bots = 6;
    Rig *rig = rig_create(&options);
    Guest *guest = rig_add_guest(rig, (SessionOptions){.spectate = true}, PERFECT_LINK);
    rig_run(rig, SECONDS(0.5));
    assert_int_equal(guest->view->seat, SEAT_NONE);
    int players = 0;
    for (int i = 0; i < guest->view->entity_count; i++) {
        players += guest->view->entities[i].kind == KIND_PLAYER;
    }
    assert_int_equal(players, 6);
    rig_destroy(rig);

    options.allow_spectators = false;
    rig = rig_create(&options);
    assert_refused(rig, (SessionOptions){.spectate = true}, REFUSAL_NO_SPECTATORS, "spectators");
    rig_destroy(rig);
}

TEST(a_connection_that_never_says_hello_is_closed)
{
    MatchOptions options = rig_options("empty:16");
    Rig *rig = rig_create(&options);
    Puppet *puppet = rig_connect_puppet(rig);
    assert_true(match_is_idle(rig->match) && match_has_connections(rig->match));
    rig_run_with(rig, puppet, SECONDS(11));
    assert_true(puppet->dismissed);
    assert_false(match_has_connections(rig->match));
    rig_destroy_puppet(rig, puppet);
    rig_destroy(rig);
}

/* Returns how far the join had got. */
static SessionStatus change_map_after(int ticks)
{
    MatchOptions options = rig_options("random:256");
    Rig *rig = rig_create(&options);
    /* The map is more than may be in flight at once, so some changes fall in mid-download. */
    Faults link = {.latency_ms = 20};
    Guest *guest = rig_add_guest(rig, (SessionOptions){0}, link);
    rig_run(rig, ticks);
    SessionStatus reached = *session_status(guest->session);
    assert_true(change_map_now(rig->match, (RoundSetup){.map = "empty:20"}));

    World *world = match_world(rig->match);
    for (int tick = 0; guest->view == NULL || guest->view->map->tiles.width != 20; tick++) {
        assert_true(tick < SECONDS(2));
        bool has_body = world_own_state(world, 0).body != ENTITY_NONE;
        /* The body comes with the first snapshot of the new map, which may be on its way. */
        assert_true(!has_body || session_status(guest->session)->progress == 1);
        rig_run(rig, 1);
    }
    assert_non_null(view_find(guest->view, guest->view->own.body));
    assert_int_equal(match_counters(rig->match).joins, 1);
    rig_destroy(rig);
    return reached;
}

TEST(the_map_may_change_at_each_step_of_a_join)
{
    bool seen[SESSION_ENDED + 1] = {0};
    bool seen_mid_download = false;
    for (int ticks = 0; !seen[SESSION_PLAYING]; ticks++) {
        assert_true(ticks < SECONDS(3));
        SessionStatus reached = change_map_after(ticks);
        seen[reached.phase] = true;
        seen_mid_download |= reached.progress > 0 && reached.progress < 1;
    }
    assert_true(seen[SESSION_CONNECTING] && seen[SESSION_JOINING] && seen_mid_download);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joiner_is_told_the_map_tuning_roster_and_greeting),
        cmocka_unit_test(an_address_where_nothing_answers_is_reported_within_5_s),
        cmocka_unit_test(a_full_server_says_so_and_bots_take_no_seat),
        cmocka_unit_test(a_password_must_be_proved_and_guesses_are_limited),
        cmocka_unit_test(the_host_can_ban_an_address),
        cmocka_unit_test(a_spectator_sees_everyone_unless_the_host_forbids_it),
        cmocka_unit_test(a_connection_that_never_says_hello_is_closed),
        cmocka_unit_test(the_map_may_change_at_each_step_of_a_join),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
