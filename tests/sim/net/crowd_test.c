/* In a crowd, news of other players waits a little for company. */
#include "tests/sim/net/rig/rig.h"

/* An odd crowd, so that its first player may change sides. */
static Rig *gather(int crowd)
{
    MatchOptions options = rig_options("empty:48");
    options.rotation[0].mode = MODE_TEAMS;
    options.max_clients = crowd;
    options.tuning.round_warmup = 60;
    Rig *rig = rig_create(&options);
    rig_join(rig, "Ann", PERFECT_LINK);
    for (int i = 1; i < crowd; i++) {
        rig_add_guest(rig, (SessionOptions){.patient = true}, PERFECT_LINK);
    }
    for (int i = 1; i < crowd; i++) {
        rig_await(rig, &rig->guests[i], SESSION_PLAYING, SECONDS(10));
    }
    rig_run(rig, SECONDS(0.5));
    return rig;
}

/* How many ticks after a player knows of their own change of team another player does. */
static int ticks_until_a_switch_is_known(Rig *rig, const char *announcement)
{
    Guest *mover = &rig->guests[0];
    const Guest *onlooker = &rig->guests[1];
    int seat = guest_seat(mover);
    Team left = rig_standing(rig, mover)->team;
    session_switch_team(mover->session);
    for (int tick = 0; view_player_info(mover->view, seat)->team == left; tick++) {
        assert_true(tick < 3);
        rig_run(rig, 1);
    }
    if (announcement != NULL) {
        match_say(rig->match, announcement);
    }
    int ticks = 0;
    for (; view_player_info(onlooker->view, seat)->team == left; ticks++) {
        assert_true(ticks < SECONDS(1));
        rig_run(rig, 1);
    }
    return ticks;
}

TEST(nothing_waits_among_fewer_than_32)
{
    Rig *rig = gather(31);
    assert_int_equal(ticks_until_a_switch_is_known(rig, NULL), 0);
    rig_destroy(rig);
}

TEST(news_of_others_waits_a_tick_for_each_32_clients_unless_urgent_news_takes_it_along)
{
    Rig *rig = gather(97);
    assert_int_equal(ticks_until_a_switch_is_known(rig, NULL), 3);
    /* One tick sends the announcement, and the next frame shows it. */
    assert_int_equal(ticks_until_a_switch_is_known(rig, "Last round"), 2);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_waits_among_fewer_than_32),
        cmocka_unit_test(
            news_of_others_waits_a_tick_for_each_32_clients_unless_urgent_news_takes_it_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
