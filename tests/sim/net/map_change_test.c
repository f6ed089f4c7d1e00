/* Changes of map: at the host's word, on a slow worker, and in mid-round. */
#include "tests/sim/net/rig/rig.h"
#include "tests/support/match_change.h"

static MatchOptions short_rounds_on_three_maps(void)
{
    MatchOptions options = rig_options("empty:16");
    options.rotation[1] = (RoundSetup){"empty:17", true, MODE_DEATHMATCH};
    options.rotation[2] = (RoundSetup){"empty:18", true, MODE_DEATHMATCH};
    options.rotation_count = 3;
    options.tuning.round_length = 1;
    options.tuning.round_results = 1;
    return options;
}

static void run_to_next_round(Rig *rig)
{
    const Round *round = world_round(match_world(rig->match));
    const int number = round->number;
    for (int tick = 0; tick < SECONDS(5) && (round->number == number || round->phase != PHASE_PLAY);
         tick++) {
        rig_run(rig, 1);
    }
    assert_int_equal(round->number, number + 1);
}

TEST(a_map_or_a_mode_from_the_host_is_one_round_and_the_rotation_goes_on)
{
    MatchOptions options = short_rounds_on_three_maps();
    Rig *rig = rig_create(&options);
    rig_join(rig, "Ann", PERFECT_LINK);
    assert_true(change_map_now(rig->match, (RoundSetup){.map = "docks"}));
    assert_string_equal(match_map_name(rig->match), "docks");
    run_to_next_round(rig);
    assert_string_equal(match_map_name(rig->match), "empty:17");
    assert_true(change_mode_now(rig->match, MODE_TEAMS));
    run_to_next_round(rig);
    assert_string_equal(match_map_name(rig->match), "empty:18");
    assert_int_equal(world_round(match_world(rig->match))->mode, MODE_DEATHMATCH);
    rig_destroy(rig);
}

TEST(a_mode_holds_when_there_is_one_map)
{
    MatchOptions options = short_rounds_on_three_maps();
    options.rotation_count = 1;
    Rig *rig = rig_create(&options);
    rig_join(rig, "Ann", PERFECT_LINK);
    assert_true(change_mode_now(rig->match, MODE_TEAMS));
    run_to_next_round(rig);
    assert_int_equal(world_round(match_world(rig->match))->mode, MODE_TEAMS);
    rig_destroy(rig);
}

typedef struct {
    MatchJob *jobs[8];
    int count;
} SlowWorker;

static void hold_job(void *context, MatchJob *job)
{
    SlowWorker *worker = context;
    worker->jobs[worker->count++] = job;
}

/* With the job that clears up after it. */
static void do_job(SlowWorker *worker, int index)
{
    MatchJob *job = worker->jobs[index];
    for (const int count = worker->count; job != NULL;) {
        job->work(job);
        job->finish(job);
        job = worker->count > count ? worker->jobs[--worker->count] : NULL;
    }
}

TEST(ticks_and_results_go_on_while_the_next_map_loads)
{
    SlowWorker worker = {0};
    MatchOptions options = short_rounds_on_three_maps();
    options.worker = (MatchWorker){&worker, hold_job};
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", PERFECT_LINK);
    rig_run(rig, SECONDS(10));
    assert_int_equal(worker.count, 1);
    assert_int_equal(guest->view->round.phase, PHASE_RESULTS);
    assert_int_equal(guest->view->round.number, 1);
    assert_in_range(session_stats(guest->session).snapshots_received, SECONDS(10), SECONDS(11));

    do_job(&worker, 0);
    rig_run(rig, SECONDS(0.5));
    assert_int_equal(guest->view->map->tiles.width, 17);
    assert_int_equal(guest->view->round.number, 2);
    rig_destroy(rig);
}

static void count_failure(void *failures, const Error *failure)
{
    *(int *)failures += failure != NULL;
}

TEST(the_last_change_wins_whichever_loads_first_and_a_job_may_outlive_its_match)
{
    SlowWorker worker = {0};
    MatchOptions options = rig_options("empty:16");
    options.worker = (MatchWorker){&worker, hold_job};
    Rig *rig = rig_create(&options);
    int failures = 0;
    const Completion completion = {&failures, count_failure};
    match_restart(rig->match, completion);
    match_change_map(rig->match, &(RoundSetup){.map = "empty:20"}, completion);
    assert_int_equal(failures, 1);
    do_job(&worker, 1);
    do_job(&worker, 0);
    assert_string_equal(match_map_name(rig->match), "empty:20");
    assert_int_equal(failures, 1);

    match_restart(rig->match, completion);
    rig_destroy(rig);
    assert_int_equal(failures, 2);
    do_job(&worker, 2);
}

static void count_players(void *players, const World *world)
{
    for (int seat = 0; seat < world_seat_count(world); seat++) {
        *(int *)players += world_standings(world)[seat].taken;
    }
}

TEST(a_round_that_its_last_player_leaves_is_reported_once)
{
    int reported = 0;
    MatchOptions options = rig_options("empty:16");
    options.hooks = (MatchHooks){.context = &reported, .on_round_cut_short = count_players};
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", PERFECT_LINK);
    rig_run(rig, 5);
    session_leave(guest->session, rig->now_ns);
    rig_run(rig, 5);
    assert_int_equal(reported, 1);
    match_close(rig->match, rig->now_ns);
    assert_int_equal(reported, 1);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_or_a_mode_from_the_host_is_one_round_and_the_rotation_goes_on),
        cmocka_unit_test(a_mode_holds_when_there_is_one_map),
        cmocka_unit_test(ticks_and_results_go_on_while_the_next_map_loads),
        cmocka_unit_test(
            the_last_change_wins_whichever_loads_first_and_a_job_may_outlive_its_match),
        cmocka_unit_test(a_round_that_its_last_player_leaves_is_reported_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
