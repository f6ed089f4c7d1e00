/* Rounds, votes, chat and the host's commands, as connected players meet them. */
#include "shared/game/map/catalogue.h"
#include "shared/math/hash.h"
#include "tests/sim/net/rig/rig.h"
#include "tests/support/match_change.h"

static MatchOptions short_rounds(const char *map)
{
    MatchOptions options = rig_options(map);
    options.tuning.round_length = 2;
    options.tuning.round_results = 1;
    return options;
}

static void await_ballot(Rig *rig, const Guest *guest, bool open)
{
    for (int tick = 0; session_ballot(guest->session)->open != open; tick++) {
        assert_true(tick < SECONDS(10));
        rig_run(rig, 1);
    }
}

static void await_next_round(Rig *rig, Guest *guest)
{
    await_ballot(rig, guest, true);
    await_ballot(rig, guest, false);
    rig_run(rig, SECONDS(0.5));
    assert_int_equal(session_status(guest->session)->phase, SESSION_PLAYING);
}

TEST(the_most_votes_win_one_round_and_then_the_hosts_choice_goes_on)
{
    MatchOptions options = short_rounds("empty:20");
    Rig *rig = rig_create(&options);
    Guest *guests[] = {rig_join(rig, "Ann", PERFECT_LINK), rig_join(rig, "Bob", PERFECT_LINK),
                       rig_join(rig, "Cy", LINK_OF_PING_MS(60))};
    await_ballot(rig, guests[2], true);
    session_vote(guests[0]->session, 0);
    session_vote(guests[1]->session, 1);
    session_vote(guests[1]->session, 2);
    session_vote(guests[2]->session, 2);
    rig_run(rig, 10);
    Ballot ballot = *session_ballot(guests[0]->session);
    assert_true(ballot.choices[0].votes == 1 && ballot.choices[1].votes == 0 &&
                ballot.choices[2].votes == 2);

    await_next_round(rig, guests[2]);
    assert_string_equal(match_map_name(rig->match), "random:48");
    assert_int_equal(guests[0]->view->map->tiles.width, 48);
    assert_int_equal(guests[0]->view->round.mode, ballot.choices[2].mode);
    assert_int_equal(session_own_vote(guests[0]->session), -1);

    await_next_round(rig, guests[2]);
    assert_int_equal(guests[0]->view->map->tiles.width, 20);
    assert_int_equal(guests[0]->view->round.mode, MODE_DEATHMATCH);
    assert_int_equal(match_counters(rig->match).drops, 0);
    assert_int_equal(match_counters(rig->match).rounds, 2);
    rig_destroy(rig);
}

TEST(every_ballot_offers_the_same_again_the_same_mode_elsewhere_and_another_mode)
{
    MatchOptions options = short_rounds("manor");
    options.rotation[0].mode = MODE_HEIST;
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", PERFECT_LINK);
    for (int round = 0; round < 8; round++) {
        await_ballot(rig, guest, true);
        const BallotChoice *choices = session_ballot(guest->session)->choices;
        assert_string_equal(choices[0].map, "manor");
        assert_int_equal(choices[0].mode, MODE_HEIST);
        assert_string_not_equal(choices[1].map, "manor");
        assert_true(catalogue_suits(catalogue_find(choices[1].map), choices[1].mode));
        assert_string_equal(choices[2].map, "random:48");
        assert_int_equal((choices[1].mode == MODE_HEIST) + (choices[2].mode == MODE_HEIST), 1);
        await_ballot(rig, guest, false);
    }
    rig_destroy(rig);
}

static uint64_t hash_of_walls(const Map *map)
{
    uint64_t hash = HASH_START;
    for (int y = 0; y < map->tiles.height; y++) {
        for (int x = 0; x < map->tiles.width; x++) {
            hash = hash_u64(hash, tile_grid_at(&map->tiles, x, y));
        }
    }
    return hash;
}

static void vote_and_play(Rig *rig, Guest *guest, int choice)
{
    await_ballot(rig, guest, true);
    session_vote(guest->session, choice);
    await_next_round(rig, guest);
}

TEST(playing_again_keeps_the_very_map_that_a_vote_generated)
{
    MatchOptions options = short_rounds("random:48");
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", PERFECT_LINK);
    uint64_t hosts_walls = hash_of_walls(world_map(match_world(rig->match)));
    vote_and_play(rig, guest, 2);
    uint64_t walls = hash_of_walls(guest->view->map);
    Round round = guest->view->round;
    assert_true(walls != hosts_walls);

    vote_and_play(rig, guest, BALLOT_PLAY_AGAIN);
    assert_true(hash_of_walls(guest->view->map) == walls);
    assert_int_equal(guest->view->round.mode, round.mode);
    assert_int_equal(guest->view->round.number, round.number + 1);
    rig_destroy(rig);
}

static void keep_warning(void *error, const char *text)
{
    error_set(error, "%s", text);
}

TEST(a_rotation_goes_round_and_a_bad_map_leaves_the_old_one_running)
{
    Error warning = {0};
    MatchOptions options = short_rounds("empty:20");
    options.rotation[1] = (RoundSetup){"empty:24", true, MODE_TEAMS};
    options.rotation[2] = (RoundSetup){.map = "no/such/map.tmx"};
    options.rotation_count = 3;
    options.hooks = (MatchHooks){.context = &warning, .on_warning = keep_warning};
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", PERFECT_LINK);
    static const int WIDTHS[] = {24, 24, 20};
    for (int i = 0; i < 3; i++) {
        await_next_round(rig, guest);
        assert_int_equal(guest->view->map->tiles.width, WIDTHS[i]);
        assert_int_equal(guest->view->round.number, i + 2);
        assert_int_equal(strstr(warning.text, "no/such/map.tmx") != NULL, i >= 1);
    }
    rig_destroy(rig);
}

TEST(the_host_changes_map_mode_and_tuning_without_dropping_anyone)
{
    MatchOptions options = rig_options("empty:20");
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", LINK_OF_PING_MS(50));
    assert_false(change_mode_now(rig->match, MODE_HEIST));
    assert_false(change_map_now(rig->match, (RoundSetup){"empty:30", true, MODE_HEIST}));
    assert_true(change_mode_now(rig->match, MODE_TEAMS));
    assert_true(change_map_now(rig->match, (RoundSetup){.map = "random:32"}));
    options.tuning.world_gravity = 1.5F;
    world_set_tuning(match_world(rig->match), &options.tuning);
    rig_run(rig, SECONDS(0.5));
    assert_int_equal(guest->view->map->tiles.width, 32);
    assert_int_equal(guest->view->round.mode, MODE_TEAMS);
    assert_near(guest->view->tuning->world_gravity, 1.5, 0);

    EntityId body = guest->view->own.body;
    match_restart(rig->match, (Completion){0});
    rig_run(rig, SECONDS(0.5));
    assert_int_not_equal(guest->view->own.body, body);
    assert_non_null(view_find(guest->view, guest->view->own.body));
    assert_int_equal(match_counters(rig->match).joins, 1);
    rig_destroy(rig);
}

TEST(a_paused_match_keeps_its_clients_and_shows_a_joiner_the_scene)
{
    MatchOptions options = rig_options("empty:20");
    options.paused = true;
    Rig *rig = rig_create(&options);
    EntityId guard = rig_spawn(rig, KIND_GUARD, vec2(10, 10));
    Guest *guest = rig_join(rig, "Ann", LINK_OF_PING_MS(50));
    rig_run(rig, SECONDS(40));
    assert_true(session_status(guest->session)->paused);
    assert_int_equal(guest->view->tick, 0);
    assert_non_null(view_find(guest->view, guard));

    match_tick(rig->match, rig->now_ns);
    rig_run(rig, 10);
    assert_int_equal(guest->view->tick, 1);

    match_set_paused(rig->match, false);
    rig_run(rig, SECONDS(1));
    assert_false(session_status(guest->session)->paused);
    rig_walk_to(rig, guest, vec2(3, 3));
    assert_int_equal(session_stats(guest->session).reconnections, 0);
    rig_destroy(rig);
}

TEST(one_who_missed_the_last_snapshots_before_a_pause_is_shown_its_tick)
{
    MatchOptions options = rig_options("empty:20");
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", LINK_OF_PING_MS(50));
    guest_set_faults(guest, (Faults){.loss_percent = 100});
    rig_run(rig, 5);
    EntityId guard = rig_spawn(rig, KIND_GUARD, vec2(10, 10));
    rig_run(rig, 10);
    match_set_paused(rig->match, true);
    rig_run(rig, 5);
    guest_set_faults(guest, LINK_OF_PING_MS(50));
    rig_run(rig, SECONDS(2));
    assert_non_null(view_find(guest->view, guard));

    match_set_paused(rig->match, false);
    rig_walk_to(rig, guest, vec2(3, 3));
    rig_destroy(rig);
}

TEST(one_who_joins_during_a_pause_sees_the_world_as_it_is_now)
{
    MatchOptions options = rig_options("empty:20");
    Rig *rig = rig_create(&options);
    Guest *ann = rig_join(rig, "Ann", LINK_OF_PING_MS(50));
    match_set_paused(rig->match, true);
    EntityId guard = rig_spawn(rig, KIND_GUARD, vec2(10, 10));
    Guest *bob = rig_join(rig, "Bob", LINK_OF_PING_MS(50));
    rig_run(rig, SECONDS(1));
    assert_non_null(view_find(bob->view, guard));
    assert_non_null(view_find(bob->view, rig_own_state(rig, bob).body));

    match_set_paused(rig->match, false);
    rig_run(rig, SECONDS(1));
    assert_non_null(view_find(ann->view, guard));
    rig_destroy(rig);
}

TEST(a_change_of_map_while_paused_shows_the_new_map)
{
    MatchOptions options = rig_options("empty:20");
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", LINK_OF_PING_MS(50));
    match_set_paused(rig->match, true);
    assert_true(change_map_now(rig->match, (RoundSetup){.map = "empty:30"}));
    rig_run(rig, SECONDS(1));
    assert_int_equal(session_status(guest->session)->phase, SESSION_PLAYING);
    assert_int_equal(guest->view->map->tiles.width, 30);

    match_set_paused(rig->match, false);
    rig_walk_to(rig, guest, vec2(25, 25));
    rig_destroy(rig);
}

static void assert_hears(Guest *guest, const char *name, const char *text)
{
    ChatLine line;
    assert_true(session_take_chat(guest->session, &line));
    assert_string_equal(line.name, name);
    assert_string_equal(line.text, text);
}

static bool sees_ping(const Guest *guest)
{
    for (int i = 0; i < guest->view->entity_count; i++) {
        if (guest->view->entities[i].kind == KIND_PING) {
            return vec2_within(guest->view->entities[i].position, vec2(5, 6), 0.01F);
        }
    }
    return false;
}

TEST(team_chat_and_pings_stay_within_the_team)
{
    MatchOptions options = rig_options("empty:20");
    options.rotation[0].mode = MODE_TEAMS;
    Rig *rig = rig_create(&options);
    Guest *ann = rig_join(rig, "Ann", PERFECT_LINK);
    Guest *rival = rig_join(rig, "Bob", PERFECT_LINK);
    Guest *mate = rig_join(rig, "Cy", PERFECT_LINK);
    Guest *watcher = rig_add_guest(rig, (SessionOptions){.spectate = true}, PERFECT_LINK);
    rig_await(rig, watcher, SESSION_PLAYING, 20);
    session_say(ann->session, "go left", true);
    session_say(ann->session, "good\nluck", false);
    session_ping(ann->session, vec2(5, 6));
    rig_run(rig, 10);
    match_say(rig->match, "last round");
    rig_run(rig, 5);

    assert_hears(ann, "Ann", "go left");
    assert_hears(mate, "Ann", "go left");
    Guest *all[] = {ann, rival, mate, watcher};
    for (int i = 0; i < 4; i++) {
        assert_hears(all[i], "Ann", "good luck");
        assert_hears(all[i], "", "last round");
    }
    assert_true(sees_ping(mate));
    assert_false(sees_ping(rival));
    rig_destroy(rig);
}

TEST(a_player_may_switch_team_in_warm_up)
{
    MatchOptions options = rig_options("empty:20");
    options.rotation[0].mode = MODE_TEAMS;
    options.tuning.round_warmup = 10;
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", PERFECT_LINK);
    session_switch_team(guest->session);
    rig_run(rig, 5);
    assert_int_equal(view_player_info(guest->view, 0)->team, TEAM_ORANGE);

    rig_join(rig, "Bob", PERFECT_LINK);
    session_switch_team(guest->session);
    rig_run(rig, 5);
    assert_int_equal(view_player_info(guest->view, 0)->team, TEAM_ORANGE);
    assert_hears(guest, "", "That would leave the teams too uneven.");
    rig_destroy(rig);
}

TEST(a_held_seat_keeps_its_address_so_that_it_can_be_banned)
{
    MatchOptions options = rig_options("empty:20");
    Rig *rig = rig_create(&options);
    Guest *ann = rig_join(rig, "Ann", PERFECT_LINK);
    int count = 0;
    uint32_t ip = host_to_ipv4(match_players(rig->match, &count)[0].address.host);
    guest_crash(ann);
    rig_run(rig, SECONDS(15));
    assert_int_equal(match_counters(rig->match).held_seats, 1);
    assert_int_not_equal(ip, 0);
    assert_int_equal(host_to_ipv4(match_players(rig->match, &count)[0].address.host), ip);
    assert_int_equal(match_kick_host(rig->match, host_from_ipv4(ip), REFUSAL_BANNED), 1);
    assert_int_equal(match_counters(rig->match).held_seats, 0);
    rig_destroy(rig);
}

TEST(the_kicked_and_the_last_to_leave_are_told_why)
{
    MatchOptions options = rig_options("empty:20");
    Rig *rig = rig_create(&options);
    Guest *ann = rig_join(rig, "Ann", PERFECT_LINK);
    Guest *bob = rig_join(rig, "Bob", PERFECT_LINK);
    Error error;
    assert_false(match_kick(rig->match, "Cy", REFUSAL_KICKED, &error));
    assert_true(match_kick(rig->match, "ANN", REFUSAL_KICKED, &error));
    rig_await(rig, ann, SESSION_ENDED, 5);
    assert_says(ann, "kicked");
    assert_int_equal(match_counters(rig->match).held_seats, 0);

    assert_false(match_is_idle(rig->match));
    match_close(rig->match, rig->now_ns);
    rig_await(rig, bob, SESSION_ENDED, 5);
    assert_says(bob, "shut down");
    assert_true(match_is_idle(rig->match));
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_most_votes_win_one_round_and_then_the_hosts_choice_goes_on),
        cmocka_unit_test(
            every_ballot_offers_the_same_again_the_same_mode_elsewhere_and_another_mode),
        cmocka_unit_test(playing_again_keeps_the_very_map_that_a_vote_generated),
        cmocka_unit_test(a_rotation_goes_round_and_a_bad_map_leaves_the_old_one_running),
        cmocka_unit_test(the_host_changes_map_mode_and_tuning_without_dropping_anyone),
        cmocka_unit_test(a_paused_match_keeps_its_clients_and_shows_a_joiner_the_scene),
        cmocka_unit_test(one_who_missed_the_last_snapshots_before_a_pause_is_shown_its_tick),
        cmocka_unit_test(one_who_joins_during_a_pause_sees_the_world_as_it_is_now),
        cmocka_unit_test(a_change_of_map_while_paused_shows_the_new_map),
        cmocka_unit_test(team_chat_and_pings_stay_within_the_team),
        cmocka_unit_test(a_player_may_switch_team_in_warm_up),
        cmocka_unit_test(a_held_seat_keeps_its_address_so_that_it_can_be_banned),
        cmocka_unit_test(the_kicked_and_the_last_to_leave_are_told_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
