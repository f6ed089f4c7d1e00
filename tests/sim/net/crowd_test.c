/* In a crowd, news of other players waits a little for company, and a large one hears less of it.
 */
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

enum { BRAWL_TICKS = SECONDS(5), ONLOOKERS = 8 };

typedef struct {
    int deaths_by_tick[BRAWL_TICKS][RIG_GUESTS_MAX]; /* As the server had them. */
    int own_lag_ticks;
    int others_lag_ticks;
    int unseen_deaths; /* Of others. */
} Brawl;

static void count_unseen_deaths(Guest *guest, const View *view)
{
    for (int i = 0; i < view->event_count; i++) {
        const Event *event = &view->events[i];
        ((Brawl *)guest->context)->unseen_deaths += event->kind == EVENT_DEATH && !event->placed &&
                                                    event->actor.seat != view->seat &&
                                                    event->subject.seat != view->seat;
    }
}

static void note_lags(Brawl *brawl, const View *view, int now)
{
    for (int seat = 0; seat < view->seat_count; seat++) {
        int lag = 0;
        while (lag < now &&
               brawl->deaths_by_tick[now - lag][seat] > view->player_infos[seat].deaths) {
            lag++;
        }
        int *worst = seat == view->seat ? &brawl->own_lag_ticks : &brawl->others_lag_ticks;
        *worst = max_int(*worst, lag);
    }
}

static void expect_true_standings(Rig *rig, const View *view)
{
    for (int seat = 0; seat < rig->guest_count; seat++) {
        const PlayerInfo *standing = &world_standings(match_world(rig->match))[seat];
        assert_int_equal(view->player_infos[seat].deaths, standing->deaths);
        assert_int_equal(view->player_infos[seat].score, standing->score);
    }
}

/* Whatever was held back must be told as soon as play stops. */
static void brawl_among(int crowd, Brawl *brawl)
{
    MatchOptions options = rig_options("empty:64");
    options.max_clients = crowd;
    Rig *rig = rig_create(&options);
    for (int i = 0; i < crowd; i++) {
        rig_add_guest(rig, (SessionOptions){.patient = true}, PERFECT_LINK);
    }
    for (int i = 0; i < crowd; i++) {
        rig_await(rig, &rig->guests[i], SESSION_PLAYING, SECONDS(10));
    }
    rig_run(rig, SECONDS(0.5));
    for (int i = 0; i < crowd; i++) {
        rig->guests[i].bot = bot_create(BRAIN_DEFAULT, SKILL_HARD, (uint64_t)i);
        rig->guests[i].on_view = count_unseen_deaths;
        rig->guests[i].context = brawl;
    }
    for (int tick = 0; tick < BRAWL_TICKS; tick++) {
        rig_run(rig, 1);
        for (int seat = 0; seat < crowd; seat++) {
            brawl->deaths_by_tick[tick][seat] =
                world_standings(match_world(rig->match))[seat].deaths;
        }
        for (int i = 0; i < ONLOOKERS; i++) {
            note_lags(brawl, rig->guests[i].view, tick);
        }
    }
    match_set_paused(rig->match, true);
    rig_run(rig, 3);
    expect_true_standings(rig, rig->guests[0].view);
    rig_destroy(rig);
}

/* News waits four ticks for company, and shows on the frame after it is sent. */
TEST(among_128_every_death_and_tally_is_told)
{
    static Brawl brawl;
    brawl_among(128, &brawl);
    assert_true(brawl.unseen_deaths > 0);
    assert_in_range(brawl.own_lag_ticks, 0, 1);
    assert_in_range(brawl.others_lag_ticks, 1, 4 + 1);
}

TEST(among_more_two_tallies_a_tick_are_told_and_no_unseen_death)
{
    static Brawl brawl;
    brawl_among(130, &brawl);
    assert_int_equal(brawl.unseen_deaths, 0);
    assert_in_range(brawl.own_lag_ticks, 0, 1);
    assert_in_range(brawl.others_lag_ticks, 130 / 4, 130 / 2 + 4 + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_waits_among_fewer_than_32),
        cmocka_unit_test(
            news_of_others_waits_a_tick_for_each_32_clients_unless_urgent_news_takes_it_along),
        cmocka_unit_test(among_128_every_death_and_tally_is_told),
        cmocka_unit_test(among_more_two_tallies_a_tick_are_told_and_no_unseen_death),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
