/* Even teams, names that address one player, and nothing to gain by leaving. */
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/math/rng.h"
#include "tests/sim/net/rig/rig.h"

typedef struct {
    int people[TEAM_COUNT];
    int all[TEAM_COUNT];
} TeamSizes;

static TeamSizes count_sides(Rig *rig)
{
    TeamSizes sides = {0};
    int count = 0;
    const MatchPlayer *players = match_players(rig->match, &count);
    for (int i = 0; i < count; i++) {
        sides.all[players[i].team] += !players[i].away;
        sides.people[players[i].team] += !players[i].away && !players[i].bot;
    }
    return sides;
}

static MatchOptions team_options(int bots)
{
    MatchOptions options = rig_options("empty:24");
    options.rotation[0].mode = MODE_TEAMS;
    options.bots = bots;
    options.allow_votes = false;
    return options;
}

static void quit(Rig *rig, Guest *guest)
{
    session_leave(guest->session, rig->now_ns);
    rig_run(rig, 3);
    guest_crash(guest);
}

TEST(people_who_join_one_by_one_are_spread_over_both_teams)
{
    MatchOptions options = team_options(8);
    Rig *rig = rig_create(&options);
    for (int people = 1; people <= 4; people++) {
        rig_join(rig, "Ann", PERFECT_LINK);
        TeamSizes sides = count_sides(rig);
        assert_int_equal(abs(sides.people[TEAM_BLUE] - sides.people[TEAM_ORANGE]), people % 2);
        assert_int_equal(sides.all[TEAM_BLUE], 4);
        assert_int_equal(sides.all[TEAM_ORANGE], 4);
    }
    rig_destroy(rig);
}

static void come_or_go(Rig *rig, Rng *rng)
{
    Guest *guest = &rig->guests[rng_below(rng, rig->guest_count)];
    if (guest->session != NULL && rng_chance(rng, 0.8F)) {
        quit(rig, guest);
    } else if (rig->guest_count < RIG_GUESTS_MAX) {
        rig_add_guest(rig, (SessionOptions){.name = "Ann"}, PERFECT_LINK);
    }
}

TEST(however_players_come_and_go_each_round_starts_with_even_teams)
{
    for (int bots = 0; bots <= 9; bots += 9) {
        MatchOptions options = team_options(bots);
        options.tuning.round_warmup = 1;
        options.tuning.round_length = 1;
        options.tuning.round_results = 0.5F;
        Rig *rig = rig_create(&options);
        Rng rng = rng_make(7);
        for (int i = 0; i < 12; i++) {
            rig_join(rig, "Ann", PERFECT_LINK);
        }
        const Round *round = world_round(match_world(rig->match));
        for (int rounds = 0; rounds < 20; rounds++) {
            for (int i = 0; i < 4; i++) {
                come_or_go(rig, &rng);
            }
            while (round->phase != PHASE_WARMUP) {
                rig_run(rig, 1);
            }
            come_or_go(rig, &rng);
            while (round->phase != PHASE_PLAY) {
                rig_run(rig, 1);
            }
            TeamSizes sides = count_sides(rig);
            assert_in_range(abs(sides.all[TEAM_BLUE] - sides.all[TEAM_ORANGE]), 0, 1);
            assert_in_range(abs(sides.people[TEAM_BLUE] - sides.people[TEAM_ORANGE]), 0, 1);
        }
        rig_destroy(rig);
    }
}

TEST(people_who_come_back_in_a_later_round_are_spread_like_newcomers)
{
    MatchOptions options = team_options(8);
    Rig *rig = rig_create(&options);
    Token tokens[4];
    for (int i = 0; i < 4; i++) {
        Guest *guest = rig_join(rig, "Ann", PERFECT_LINK);
        tokens[i] = session_status(guest->session)->token;
    }
    for (int i = 0; i < 4; i++) {
        quit(rig, &rig->guests[i]);
    }
    match_restart(rig->match, (Completion){0});
    rig_run(rig, 5);
    for (int i = 0; i < 4; i++) {
        Guest *back = rig_add_guest(rig, (SessionOptions){.token = tokens[i]}, PERFECT_LINK);
        rig_await(rig, back, SESSION_PLAYING, SECONDS(0.5));
    }
    assert_int_equal(count_sides(rig).people[TEAM_BLUE], 2);
    rig_destroy(rig);
}

TEST(two_friends_may_choose_to_stand_together_against_the_bots)
{
    MatchOptions options = team_options(4);
    options.tuning.round_warmup = 2;
    Rig *rig = rig_create(&options);
    Guest *ann = rig_join(rig, "Ann", PERFECT_LINK);
    Guest *bob = rig_join(rig, "Bob", PERFECT_LINK);
    session_switch_team(bob->session);
    rig_run(rig, SECONDS(3));
    assert_int_equal(ann->view->round.phase, PHASE_PLAY);
    TeamSizes sides = count_sides(rig);
    assert_int_equal(sides.people[rig_standing(rig, ann)->team], 2);
    assert_int_equal(sides.all[TEAM_BLUE], 2);
    rig_destroy(rig);
}

enum { RESPAWN_S = 5, ANNS_IP = 0x0A090909 };

static Guest *join_from_anns_machine(Rig *rig, const char *name)
{
    Guest *guest = rig_add_guest_at(rig, ANNS_IP, (SessionOptions){.name = name});
    rig_await(rig, guest, SESSION_PLAYING, SECONDS(0.5));
    return guest;
}

/* Bob, the second guest, has shot at Ann until her health is at most this. */
static Rig *duel_until_health(int health)
{
    MatchOptions options = rig_options("empty:24");
    options.tuning.deathmatch_respawn = RESPAWN_S;
    Rig *rig = rig_create(&options);
    Guest *ann = join_from_anns_machine(rig, "Ann");
    Guest *bob = rig_join(rig, "Bob", PERFECT_LINK);
    rig_walk_to(rig, ann, vec2(14, 12));
    rig_walk_to(rig, bob, vec2(10, 12));
    bob->input.buttons = BUTTON_WEAPON(WEAPON_BLASTER);
    for (const EntityView *body;
         (body = view_find(ann->view, ann->view->own.body)) != NULL && body->health > health;) {
        rig_run(rig, 1);
    }
    bob->input.buttons = 0;
    return rig;
}

static void assert_waits_about(Rig *rig, Guest *guest, int seconds)
{
    rig_run(rig, SECONDS(seconds - 1));
    assert_int_equal(rig_own_state(rig, guest).body, ENTITY_NONE);
    rig_run(rig, SECONDS(1));
    assert_int_not_equal(rig_own_state(rig, guest).body, ENTITY_NONE);
}

TEST(a_dead_player_who_quits_and_joins_again_keeps_the_wait_and_the_death)
{
    Rig *rig = duel_until_health(0);
    Token token = session_status(rig->guests[0].session)->token;
    quit(rig, &rig->guests[0]);
    Guest *back = rig_add_guest(rig, (SessionOptions){.name = "New", .token = token}, PERFECT_LINK);
    rig_await(rig, back, SESSION_PLAYING, SECONDS(0.5));
    assert_int_equal(rig_standing(rig, back)->deaths, 1);
    assert_waits_about(rig, back, RESPAWN_S);
    rig_destroy(rig);
}

TEST(with_no_token_the_same_name_keeps_the_tally_and_any_name_keeps_the_wait)
{
    for (int renamed = 0; renamed <= 1; renamed++) {
        Rig *rig = duel_until_health(0);
        quit(rig, &rig->guests[0]);
        Guest *back = join_from_anns_machine(rig, renamed ? "New" : "ann");
        assert_int_equal(rig_standing(rig, back)->deaths, !renamed);
        Guest *stranger = rig_join(rig, "Cy", PERFECT_LINK);
        assert_int_not_equal(rig_own_state(rig, stranger).body, ENTITY_NONE);
        assert_waits_about(rig, back, RESPAWN_S);
        rig_destroy(rig);
    }
}

TEST(a_downed_thief_who_quits_and_joins_again_keeps_the_wait_and_the_death)
{
    MatchOptions options = rig_options("random:32");
    options.rotation[0].mode = MODE_HEIST;
    options.enemies = 0;
    options.tuning.player_health = 1;
    Rig *rig = rig_create(&options);
    Guest *ann = join_from_anns_machine(rig, "Ann");
    Guest *bob = rig_join(rig, "Bob", PERFECT_LINK);
    /* He keeps the round going, and with no body revives nobody. */
    world_set_away(match_world(rig->match), guest_seat(bob), true);
    rig_spawn(rig, KIND_GRENADE, rig_position(rig, ann));
    for (int tick = 0; tick < SECONDS(5) && rig_standing(rig, ann)->deaths == 0; tick++) {
        rig_run(rig, 1);
    }
    assert_true(rig_own_state(rig, ann).pawn.flags & PAWN_DOWNED);
    quit(rig, ann);
    Guest *back = join_from_anns_machine(rig, "Ann");
    assert_int_equal(rig_standing(rig, back)->deaths, 1);
    assert_waits_about(rig, back, 15);
    rig_destroy(rig);
}

TEST(a_new_name_refills_no_weapon)
{
    MatchOptions options = rig_options("empty:48");
    options.bots = 2;
    Rig *rig = rig_create(&options);
    Guest *ann = join_from_anns_machine(rig, "Ann");
    const Pawn fresh = rig_own_state(rig, ann).pawn;
    ann->input = (Input){.buttons = BUTTON_WEAPON(WEAPON_GRENADE), .force = 1000, .elevation = 45};
    rig_run(rig, 20);
    quit(rig, ann);
    const Pawn back = rig_own_state(rig, join_from_anns_machine(rig, "New")).pawn;
    assert_memory_not_equal(&back.weapons[WEAPON_GRENADE], &fresh.weapons[WEAPON_GRENADE],
                            sizeof(WeaponState));
    rig_destroy(rig);
}

TEST(a_leavers_name_goes_to_no_bot_or_stranger_for_five_minutes)
{
    MatchOptions options = rig_options("empty:24");
    options.bots = 4;
    Rig *rig = rig_create(&options);
    join_from_anns_machine(rig, "Marten"); /* The next bot's name. */
    Error error;
    assert_true(match_kick(rig->match, "Marten", REFUSAL_KICKED, &error));
    assert_false(match_find_player(rig->match, "Marten")->bot);
    Guest *stranger = rig_join(rig, "Marten", PERFECT_LINK);
    assert_string_not_equal(rig_standing(rig, stranger)->name, "Marten");
    const MatchPlayer *found = match_find_player(rig->match, "Marten");
    assert_true(address_same_host(found->address, transport_address(rig->guests[0].transport)));

    assert_true(match_set_bots(rig->match, 0, &error));
    rig_run(rig, SECONDS(300));
    assert_string_equal(rig_standing(rig, rig_join(rig, "Marten", PERFECT_LINK))->name, "Marten");
    rig_destroy(rig);
}

TEST(quitting_under_fire_denies_the_attacker_nothing)
{
    Rig *rig = duel_until_health(99);
    assert_int_equal(rig_standing(rig, &rig->guests[1])->score, 0);
    quit(rig, &rig->guests[0]);
    assert_int_equal(rig_standing(rig, &rig->guests[1])->score, 1);
    assert_int_equal(match_counters(rig->match).held_seats, 0);
    assert_int_equal(rig_standing(rig, join_from_anns_machine(rig, "Ann"))->deaths, 1);
    rig_destroy(rig);
}

TEST(lookalike_names_get_a_suffix_and_each_printed_name_addresses_one_player)
{
    static const struct {
        const char *sent;
        const char *typed; /* What a host reads in `status`. */
    } NAMES[] = {
        {"Fox", "Fox"},
        {"Fox\u00A0", "Fox 2"},
        {"F\u2060ox", "Fox 3"},
        {"\u3164", "Player"},
        {"\"Fox\"", "\"Fox\" 4"},
        {"F\u043E\u0445", "F\u043E\u0445 5"},
        {"\uFF26\uFF4F\uFF58", "Fox 6"},
        {"Zo\u00EB", "ZO\u00CB"},
        {"Zoe\u0308", "Zo\u00EB 2"},
        /* Fifteen two-byte letters fill the 31 bytes as far as whole letters can. */
        {"éééééééééééééééééééé", "ééééééééééééééé"},
        {"éééééééééééééééééééé", "éééééééééééééé 2"},
        {"Bill", "Bill"},
        {"BiII", "BiII 2"},
        {"a  \u2003b", "a b"},
        {"A B", "A B 2"},
        {"\u2800\"\"", "Player 2"},
        {"10.0.0.9", "10.0.0.9 2"},
    };
    MatchOptions options = rig_options("empty:24");
    Rig *rig = rig_create(&options);
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        rig_join(rig, NAMES[i].sent, PERFECT_LINK);
    }
    for (int kicked = COUNT_OF(NAMES) - 1; kicked >= 0; kicked--) {
        Error error;
        assert_true(match_kick(rig->match, NAMES[kicked].typed, REFUSAL_KICKED, &error));
        rig_await(rig, &rig->guests[kicked], SESSION_ENDED, 5);
        assert_int_equal(match_counters(rig->match).clients, kicked);
    }
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(people_who_join_one_by_one_are_spread_over_both_teams),
        cmocka_unit_test(however_players_come_and_go_each_round_starts_with_even_teams),
        cmocka_unit_test(two_friends_may_choose_to_stand_together_against_the_bots),
        cmocka_unit_test(a_dead_player_who_quits_and_joins_again_keeps_the_wait_and_the_death),
        cmocka_unit_test(with_no_token_the_same_name_keeps_the_tally_and_any_name_keeps_the_wait),
        cmocka_unit_test(people_who_come_back_in_a_later_round_are_spread_like_newcomers),
        cmocka_unit_test(a_downed_thief_who_quits_and_joins_again_keeps_the_wait_and_the_death),
        cmocka_unit_test(a_new_name_refills_no_weapon),
        cmocka_unit_test(a_leavers_name_goes_to_no_bot_or_stranger_for_five_minutes),
        cmocka_unit_test(quitting_under_fire_denies_the_attacker_nothing),
        cmocka_unit_test(lookalike_names_get_a_suffix_and_each_printed_name_addresses_one_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
