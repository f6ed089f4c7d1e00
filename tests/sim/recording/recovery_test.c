/* Damage costs the ticks up to the next key frame at most, wherever in the file it lies. What is
 * expected comes from the documented layout, and from what happened in the match. */
#include <stdlib.h>
#include <string.h>

#include "client/replay/replay.h"
#include "protocol/recording/reader.h"
#include "shared/base/memory.h"
#include "shared/math/rng.h"
#include "shared/platform/file_source.h"
#include "tests/sim/recording/studio/studio.h"
#include "tests/support/check.h"
#include "tests/support/match_change.h"

enum {
    FIRST_MAP_TICKS = 1290, /* Key frames are at 0, 600 and 1200, and then at 1290 and 1890. */
    TICKS = 1950,
    BLOCKS_MAX = 64,
    HEADER = 32,
};

enum { MAP, KEY, MORE, END, COPY };

typedef struct {
    size_t offset;
    size_t size;
    int kind;
    int first; /* How many ticks come before it. */
} Block;

static Studio *studio;
static FileData original;
static FileData copy;
static Block blocks[BLOCKS_MAX];
static int block_count;

static int number_at(size_t offset, int bytes)
{
    int number = 0;
    while (bytes-- > 0) {
        number = number << 8 | (uint8_t)copy.bytes[offset + (size_t)bytes];
    }
    return number;
}

static void remove_bytes(size_t offset, size_t size)
{
    memmove(copy.bytes + offset, copy.bytes + offset + size, copy.size - offset - size);
    copy.size -= size;
}

/* Starts again from the good file, as this release writes it or as release 0.1 did. */
static void restore(bool with_map_copies)
{
    memcpy(copy.bytes, original.bytes, copy.size = original.size);
    block_count = 0;
    int ticks = 0;
    for (size_t at = 12; at < copy.size;) {
        Block block = {at, HEADER + (size_t)number_at(at + 16, 4), number_at(at, 2), ticks};
        if (block.kind == COPY && !with_map_copies) {
            remove_bytes(at, block.size);
            continue;
        }
        blocks[block_count++] = block;
        ticks += number_at(at + 2, 2);
        at += block.size;
    }
}

static Block find(int kind, int first)
{
    for (int i = 0; i < block_count; i++) {
        if (blocks[i].kind == kind && blocks[i].first == first) {
            return blocks[i];
        }
    }
    fail();
    return blocks[0];
}

static int ticks_that_need(int block)
{
    int next = block + 1;
    while (next < block_count && blocks[next].kind == MORE) {
        next++;
    }
    bool has_ticks = blocks[block].kind == KEY || blocks[block].kind == MORE;
    return has_ticks ? blocks[next].first - blocks[block].first : 0;
}

/* Checks that every tick that is read is the true one, on the true map or an admitted stand-in. */
static RecordingSummary read_all(void)
{
    studio_replace_file(studio, copy.bytes, copy.size);
    Error error;
    RecordingReader *reader = recording_reader_open(file_source_open(studio->path, &error), &error);
    assert_non_null(reader);
    uint64_t ticks = 0;
    int map_index = -1;
    int width = 0;
    bool lost = false;
    for (RecordedTick tick; recording_reader_next(reader, &tick); ticks++) {
        if (tick.map_index != map_index) {
            Map *map = recording_reader_load_map(reader, &lost);
            width = map->tiles.width;
            map_index = tick.map_index;
            map_destroy(map);
        }
        const Truth *truth = &studio->truths[tick.entities->tick - 1];
        assert_true(lost || width == truth->map_width);
        assert_true(tick.entities->count == truth->frame.count &&
                    memcmp(tick.entities->fields, truth->frame.fields,
                           sizeof(int32_t) * FIELD_COUNT * truth->frame.count) == 0);
    }
    RecordingSummary summary = recording_reader_summary(reader);
    recording_reader_close(reader);
    assert_int_equal(summary.ticks, ticks);
    return summary;
}

static void assert_costs(int ticks)
{
    RecordingSummary summary = read_all();
    assert_int_equal(summary.ticks, TICKS - ticks);
    assert_true(summary.damaged && summary.truncated && !summary.lacks_a_map);
}

static void wipe(size_t offset, size_t size)
{
    memset(copy.bytes + offset, 0x55, size);
}

TEST(a_flipped_bit_in_any_block_costs_at_most_the_ticks_up_to_the_next_key_frame)
{
    restore(false);
    assert_false(read_all().truncated);
    for (int i = 0; i < block_count; i++) {
        restore(false);
        copy.bytes[blocks[i].offset + (blocks[i].size + HEADER) / 2] ^= (char)(1 << i % 7);
        assert_costs(ticks_that_need(i));
    }
}

TEST(a_flipped_bit_in_any_header_costs_nothing)
{
    for (size_t at = 0; at < 12 + HEADER; at++) {
        restore(false);
        copy.bytes[at] ^= (char)(1 << at % 7);
        assert_costs(0);
    }
}

TEST(a_header_that_is_past_mending_costs_no_more_than_its_block)
{
    restore(true);
    for (int i = 0; i < block_count; i++) {
        restore(true);
        wipe(blocks[i].offset, HEADER);
        assert_costs(ticks_that_need(i));
    }
}

TEST(the_whole_start_of_the_file_can_be_lost)
{
    restore(true);
    wipe(0, find(MORE, 120).offset);
    assert_costs(600);
}

TEST(bytes_that_went_missing_or_came_twice_cost_only_their_stretch)
{
    restore(true);
    remove_bytes(find(MORE, 420).offset + HEADER + 5, 100);
    assert_costs(180);

    restore(false);
    Block twice = find(MORE, 420);
    memmove(copy.bytes + twice.offset + twice.size, copy.bytes + twice.offset,
            copy.size - twice.offset);
    copy.size += twice.size;
    assert_costs(0);
}

static void wipe_the_change_of_map(void)
{
    size_t start = find(MORE, 1260).offset;
    wipe(start, find(MORE, FIRST_MAP_TICKS + 60).offset - start);
}

TEST(a_lost_map_is_taken_from_its_copy)
{
    restore(true);
    wipe(find(MAP, 0).offset + HEADER, 40);
    assert_costs(0);
    restore(true);
    wipe_the_change_of_map();
    assert_costs(1890 - 1260);
}

TEST(with_no_copy_a_lost_map_is_admitted_and_its_ticks_still_play)
{
    restore(false);
    wipe(find(MAP, 0).offset + HEADER, 40);
    assert_true(read_all().lacks_a_map && read_all().ticks == TICKS);
    restore(false);
    wipe_the_change_of_map();
    assert_true(read_all().lacks_a_map && read_all().ticks == TICKS - (1890 - 1260));
}

TEST(with_no_copy_a_map_outlasts_damage_that_held_no_other)
{
    restore(false);
    wipe(find(MORE, 420).offset, 200);
    assert_costs(180);
}

TEST(whatever_stretches_are_wiped_or_taken_out_no_tick_is_wrong_or_on_the_wrong_map)
{
    Rng rng = rng_make(1);
    for (int round = 0; round < 120; round++) {
        restore(round % 2);
        for (int wounds = 1 + round % 3; wounds > 0; wounds--) {
            size_t size = 1 + (size_t)rng_below(&rng, 1 << rng_below(&rng, 15));
            size_t offset = 12 + (size_t)rng_below(&rng, (int)(copy.size - size - 12));
            (rng_below(&rng, 2) ? wipe : remove_bytes)(offset, size);
        }
        assert_true(read_all().truncated);
    }
}

/* The stretch from 2 s to 20 s is lost. */
static Replay *open_with_a_gap(void)
{
    restore(true);
    size_t start = find(MORE, 120).offset;
    wipe(start, find(MORE, 720).offset - start);
    studio_replace_file(studio, copy.bytes, copy.size);
    Error error;
    return replay_open(file_source_open(studio->path, &error), &error);
}

TEST(a_replay_says_what_is_lost_and_plays_on_from_the_next_key_frame)
{
    Replay *replay = open_with_a_gap();
    ReplayStatus status = replay_status(replay);
    assert_true(status.damaged && !status.cut_off && status.gap_count == 1);
    assert_near(status.lost_s, 18, 1e-9);
    assert_near(status.duration_s, (TICKS - 1.0) / TICK_HZ, 1e-9);
    int frames = 0;
    int jumps = 0;
    for (; !replay_status(replay).ended; frames++) {
        replay_advance(replay, 1.0001 / TICK_HZ);
        const View *view = replay_view(replay);
        const Truth *truth = &studio->truths[view->tick - 1];
        assert_int_equal(view->entity_count, truth->frame.count);
        for (ReplayGap gap; replay_take_gap(replay, &gap); jumps++) {
            assert_true(gap.start_s == 2 && gap.end_s == 20 && view->tick == 1201);
            assert_int_equal(view_player_info(view, 0)->score, truth->scores[0]);
        }
    }
    assert_int_equal(jumps, 1);
    assert_int_equal(frames, TICKS - 18 * TICK_HZ - 1);
    replay_close(replay);
}

TEST(a_seek_into_a_gap_goes_to_its_end_and_a_skip_back_crosses_it)
{
    Replay *replay = open_with_a_gap();
    replay_seek(replay, 5);
    assert_int_equal(replay_view(replay)->tick, 1201);
    replay_skip(replay, -1);
    assert_near(replay_status(replay).position_s, 1, 1e-9);
    assert_int_equal(replay_view(replay)->tick, 61);
    replay_close(replay);
}

static int record(void **state)
{
    (void)state;
    studio = studio_create(0);
    studio_play(studio, FIRST_MAP_TICKS);
    assert_true(change_map_now(studio->match, (RoundSetup){.map = "random:40"}));
    studio_play(studio, TICKS - FIRST_MAP_TICKS);
    studio_stop_recording(studio);
    original = studio_read_file(studio);
    copy.bytes = memory_alloc(original.size, 2);
    return 0;
}

static int clean_up(void **state)
{
    (void)state;
    free(original.bytes);
    free(copy.bytes);
    studio_destroy(studio);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_flipped_bit_in_any_block_costs_at_most_the_ticks_up_to_the_next_key_frame),
        cmocka_unit_test(a_flipped_bit_in_any_header_costs_nothing),
        cmocka_unit_test(a_header_that_is_past_mending_costs_no_more_than_its_block),
        cmocka_unit_test(the_whole_start_of_the_file_can_be_lost),
        cmocka_unit_test(bytes_that_went_missing_or_came_twice_cost_only_their_stretch),
        cmocka_unit_test(a_lost_map_is_taken_from_its_copy),
        cmocka_unit_test(with_no_copy_a_lost_map_is_admitted_and_its_ticks_still_play),
        cmocka_unit_test(with_no_copy_a_map_outlasts_damage_that_held_no_other),
        cmocka_unit_test(
            whatever_stretches_are_wiped_or_taken_out_no_tick_is_wrong_or_on_the_wrong_map),
        cmocka_unit_test(a_replay_says_what_is_lost_and_plays_on_from_the_next_key_frame),
        cmocka_unit_test(a_seek_into_a_gap_goes_to_its_end_and_a_skip_back_crosses_it),
    };
    return cmocka_run_group_tests(tests, record, clean_up);
}
