/* A recording in the first format, which every later build must play. Never record it again.
 *
 * Two bots play deathmatch on empty:16, with guard.fov tuned to 70 and a dummy at 10.5, 12.25. The
 * host speaks after tick 30, and changes the map to random:32 after tick 300. The places below are
 * from the server's own `dump` as it recorded. */
#include "client/replay/replay.h"
#include "protocol/recording/reader.h"
#include "shared/platform/file_source.h"
#include "tests/support/check.h"

static const char path[] = "tests/release/0.1/match.slrec";

static const View *view_of_tick(Replay *replay, int tick)
{
    replay_seek(replay, (tick - 1.0) / TICK_HZ);
    const View *view = replay_view(replay);
    assert_int_equal(view->tick, tick);
    return view;
}

static void assert_stands(const View *view, EntityId id, EntityKind kind, Vec2 place, int health)
{
    const EntityView *entity = view_find(view, id);
    assert_non_null(entity);
    assert_int_equal(entity->kind, kind);
    assert_near(vec2_distance(entity->position, place), 0, 0.001);
    assert_int_equal(entity->health, health);
}

TEST(it_is_whole)
{
    RecordingSummary summary;
    Error error;
    assert_true(recording_check(file_source_open(path, &error), &summary, &error));
    assert_int_equal(summary.ticks, 420);
    assert_false(summary.truncated);
}

TEST(it_shows_what_the_server_had)
{
    Error error;
    Replay *replay = replay_open(file_source_open(path, &error), &error);
    assert_non_null(replay);
    ChatLine line;
    replay_advance(replay, 1);
    assert_true(replay_take_chat(replay, &line));
    assert_string_equal(line.text, "Très bien");

    const View *view = view_of_tick(replay, 300);
    assert_int_equal(view->map->tiles.width, 16);
    assert_int_equal(view->round.mode, MODE_DEATHMATCH);
    assert_near(view->tuning->guard_fov, 70, 0);
    assert_stands(view, 65537, KIND_PLAYER, vec2(8.982F, 10.467F), 48);
    assert_stands(view, 65538, KIND_DUMMY, vec2(10.5F, 12.25F), 26);

    view = view_of_tick(replay, 420);
    assert_int_equal(view->map->tiles.width, 32);
    assert_stands(view, 65557, KIND_PLAYER, vec2(24.695F, 15.255F), 100);
    replay_follow(replay, 1);
    view = replay_view(replay);
    assert_string_equal(view_player_info(view, 1)->name, "Stoat");
    assert_int_equal(view->own.body, 65558);
    replay_close(replay);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_whole),
        cmocka_unit_test(it_shows_what_the_server_had),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
