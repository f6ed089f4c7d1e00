#include "client/replay/replay.h"

#include "shared/math/rng.h"
#include "shared/platform/file_source.h"
#include "shared/vision/sight.h"
#include "tests/sim/recording/studio/studio.h"
#include "tests/support/check.h"
#include "tests/support/match_change.h"

enum {
    CHAT_TICK = 300,
    FIRST_MAP_TICKS = 1500,
    TICKS = 1800,
};

static Studio *studio;
static Replay *replay;

static void seek_tick(int index)
{
    replay_seek(replay, (double)index / TICK_HZ);
}

static void assert_shows_tick(int index)
{
    const Truth *truth = &studio->truths[index];
    const View *view = replay_view(replay);
    assert_int_equal(view->tick, truth->frame.tick);
    assert_int_equal(view->map->tiles.width, truth->map_width);
    assert_int_equal(view->entity_count, truth->frame.count);
    for (int seat = 0; seat < STUDIO_BOTS; seat++) {
        const EntityView *body = view_find(view, truth->own[seat].body);
        assert_int_equal(view_player_info(view, seat)->score, truth->scores[seat]);
        assert_int_equal(body != NULL, truth->own[seat].body != ENTITY_NONE);
        if (body) {
            assert_near(body->position.x, truth->own[seat].pawn.x_mm / 1000.0, 0.002);
            assert_near(body->position.y, truth->own[seat].pawn.y_mm / 1000.0, 0.002);
        }
    }
}

TEST(a_seek_either_way_shows_that_tick)
{
    Rng rng = rng_make(1);
    for (int i = 0; i < 60; i++) {
        int index = rng_below(&rng, TICKS);
        seek_tick(index);
        assert_shows_tick(index);
    }
    for (int index = FIRST_MAP_TICKS - 2; index < FIRST_MAP_TICKS + 2; index++) {
        seek_tick(index);
        assert_shows_tick(index);
    }
    replay_seek(replay, -5);
    assert_shows_tick(0);
    replay_seek(replay, 1e30);
    assert_shows_tick(TICKS - 1);
    assert_true(replay_status(replay).ended);
}

TEST(playing_through_shows_each_event_and_line_of_chat_once)
{
    int events = 0;
    int lines = 0;
    replay_set_speed(replay, 3);
    while (!replay_status(replay).ended) {
        replay_advance(replay, 0.0071);
        events += replay_view(replay)->event_count;
        for (ChatLine line; replay_take_chat(replay, &line); lines++) {
            assert_string_equal(line.text, "Good luck");
            assert_near(replay_status(replay).position_s * TICK_HZ, CHAT_TICK, 2);
        }
    }
    int true_events = 0;
    for (int i = 0; i < TICKS; i++) {
        true_events += studio->truths[i].event_count;
    }
    assert_true(true_events > 50);
    assert_int_equal(events, true_events);
    assert_int_equal(lines, 1);
}

TEST(a_seek_leaves_out_what_it_passes_over)
{
    seek_tick(CHAT_TICK + 200);
    assert_int_equal(replay_view(replay)->event_count, studio->truths[CHAT_TICK + 200].event_count);
    assert_false(replay_take_chat(replay, &(ChatLine){0}));
}

TEST(speed_and_pause_set_the_pace)
{
    replay_set_speed(replay, 0.5);
    replay_advance(replay, 1);
    assert_shows_tick(30);
    replay_set_paused(replay, true);
    replay_advance(replay, 1);
    assert_shows_tick(30);
    replay_set_paused(replay, false);
    replay_set_speed(replay, 1000);
    replay_advance(replay, 1);
    assert_shows_tick(30 + 16 * TICK_HZ);
}

TEST(a_followed_player_has_their_own_state_and_sees_no_rival_through_a_wall)
{
    int hidden = 0;
    int shown = 0;
    replay_follow(replay, 1);
    for (int index = 0; index < FIRST_MAP_TICKS; index += 30) {
        const OwnState *own = studio->truths[index].own;
        const View *view = replay_view(replay);
        assert_int_equal(view->seat, 1);
        assert_int_equal(view->own.body, own[1].body);
        assert_memory_equal(view->own.pawn.weapons, own[1].pawn.weapons, sizeof own->pawn.weapons);
        for (int rival = 0; rival < STUDIO_BOTS; rival++) {
            const EntityView *seen = rival != 1 ? view_find(view, own[rival].body) : NULL;
            assert_true(!seen ||
                        sight_is_clear(view->terrain, pawn_position(&own[1].pawn), seen->position));
            hidden += rival != 1 && own[rival].body != ENTITY_NONE && !seen;
            shown += seen != NULL;
        }
        replay_advance(replay, 0.5);
    }
    assert_true(hidden > 0 && shown > 0);
}

TEST(following_the_next_goes_round_the_players_and_the_spectator)
{
    for (int seat = 0; seat <= STUDIO_BOTS; seat++) {
        replay_follow_next(replay, 1);
        assert_int_equal(replay_view(replay)->seat, seat < STUDIO_BOTS ? seat : SEAT_NONE);
    }
    replay_follow_next(replay, -1);
    assert_int_equal(replay_status(replay).seat, STUDIO_BOTS - 1);
    replay_follow(replay, STUDIO_BOTS + 5);
    assert_shows_tick(0);
}

static int record(void **state)
{
    (void)state;
    studio = studio_create(0);
    studio_play(studio, CHAT_TICK);
    match_say(studio->match, "Good luck");
    studio_play(studio, FIRST_MAP_TICKS - CHAT_TICK);
    assert_true(change_map_now(studio->match, (RoundSetup){.map = "random:40"}));
    studio_play(studio, TICKS - FIRST_MAP_TICKS);
    studio_stop_recording(studio);
    return 0;
}

static int clean_up(void **state)
{
    (void)state;
    studio_destroy(studio);
    return 0;
}

static int open_replay(void **state)
{
    (void)state;
    Error error;
    replay = replay_open(file_source_open(studio->path, &error), &error);
    return replay ? 0 : -1;
}

static int close_replay(void **state)
{
    (void)state;
    replay_close(replay);
    return 0;
}

#define REPLAYED(name) cmocka_unit_test_setup_teardown(name, open_replay, close_replay)

int main(void)
{
    const struct CMUnitTest tests[] = {
        REPLAYED(a_seek_either_way_shows_that_tick),
        REPLAYED(playing_through_shows_each_event_and_line_of_chat_once),
        REPLAYED(a_seek_leaves_out_what_it_passes_over),
        REPLAYED(speed_and_pause_set_the_pace),
        REPLAYED(a_followed_player_has_their_own_state_and_sees_no_rival_through_a_wall),
        REPLAYED(following_the_next_goes_round_the_players_and_the_spectator),
    };
    return cmocka_run_group_tests(tests, record, clean_up);
}
