/* Files that are cut off, corrupted, forged or from a later version. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/replay/replay.h"
#include "protocol/recording/block.h"
#include "protocol/recording/reader.h"
#include "shared/base/memory.h"
#include "shared/math/rng.h"
#include "shared/platform/file_source.h"
#include "tests/sim/recording/studio/studio.h"
#include "tests/support/check.h"

enum {
    TICKS = 130,
    FORGERIES = 400,
};

static Studio *studio;
static FileData original;

static size_t little_endian(size_t offset, int bytes)
{
    size_t number = 0;
    while (bytes-- > 0) {
        number = number << 8 | (uint8_t)original.bytes[offset + (size_t)bytes];
    }
    return number;
}

/* These two go by the documented layout, not by the reader. */
static size_t next_block(size_t offset)
{
    return offset + 32 + little_endian(offset + 16, 4);
}

static uint64_t ticks_in_whole_blocks(size_t size)
{
    uint64_t ticks = 0;
    for (size_t at = 12; at + 32 <= size && next_block(at) <= size; at = next_block(at)) {
        ticks += little_endian(at + 2, 2);
    }
    return ticks;
}

static void assert_ends_after(size_t good_bytes)
{
    RecordingSummary summary;
    Error error;
    assert_int_equal(recording_check(file_source_open(studio->path, &error), &summary, &error),
                     good_bytes >= 12);
    if (good_bytes >= 12) {
        assert_int_equal(summary.ticks, ticks_in_whole_blocks(good_bytes));
        assert_true(summary.truncated);
    }
}

/* Takes over `block`, and puts it in place of the bytes from `start` to `end`. */
static void splice(size_t start, size_t end, uint8_t *block, size_t block_size)
{
    size_t size = original.size - (end - start) + block_size;
    char *bytes = memory_alloc(size, 1);
    memcpy(bytes, original.bytes, start);
    memcpy(bytes + start, block, block_size);
    memcpy(bytes + start + block_size, original.bytes + end, original.size - end);
    studio_replace_file(studio, bytes, size);
    free(bytes);
    free(block);
}

TEST(cut_at_every_byte_it_ends_at_its_last_whole_block)
{
    studio_replace_file(studio, original.bytes, original.size);
    assert_int_equal(ticks_in_whole_blocks(original.size), TICKS);
    for (size_t size = original.size; size-- > 0;) {
        assert_int_equal(truncate(studio->path, (off_t)size), 0);
        assert_ends_after(size);
    }
}

TEST(damage_with_no_key_frame_after_it_ends_the_replay_and_is_told)
{
    size_t inside_second_second = next_block(next_block(12)) + 40;
    original.bytes[inside_second_second] ^= 1;
    studio_replace_file(studio, original.bytes, original.size);
    original.bytes[inside_second_second] ^= 1;
    Error error;
    Replay *replay = replay_open(file_source_open(studio->path, &error), &error);
    replay_seek(replay, 2);
    assert_true(replay_status(replay).ended && replay_status(replay).damaged);
    assert_int_equal(replay_view(replay)->tick, ticks_in_whole_blocks(inside_second_second));
    replay_close(replay);
}

TEST(forged_contents_with_good_checksums_never_crash_a_replay)
{
    size_t start = next_block(12);
    const uint8_t *stored = (const uint8_t *)original.bytes + start;
    BlockHeader header;
    assert_true(block_header_read(stored, &header));
    uint8_t *plain = memory_alloc(header.plain_bytes, 1);
    Rng rng = rng_make(1);
    int opened = 0;
    for (int i = 0; i < FORGERIES; i++) {
        assert_true(block_unpack(&header, stored + BLOCK_HEADER_BYTES, plain));
        for (int flips = 1 + i % 8; flips > 0; flips--) {
            const int at = rng_below(&rng, (int)header.plain_bytes);
            plain[at] = (uint8_t)rng_next(&rng);
        }
        size_t size;
        uint8_t *block = block_pack(header, plain, &size);
        splice(start, next_block(start), block, size);
        Error error;
        Replay *replay = replay_open(file_source_open(studio->path, &error), &error);
        for (int step = 0; replay && step < 8; step++) {
            replay_follow_next(replay, 1);
            replay_advance(replay, 0.3);
            assert_non_null(replay_view(replay)->map);
        }
        opened += replay != NULL;
        replay_close(replay);
    }
    assert_in_range(opened, FORGERIES / 4, FORGERIES - 1);
    free(plain);
}

TEST(an_unknown_kind_of_block_is_skipped)
{
    size_t size;
    uint8_t *block =
        block_pack((BlockHeader){.kind = 99, .plain_bytes = 3}, (uint8_t[3]){0}, &size);
    splice(next_block(next_block(12)), next_block(next_block(12)), block, size);
    RecordingSummary summary;
    Error error;
    assert_true(recording_check(file_source_open(studio->path, &error), &summary, &error));
    assert_int_equal(summary.ticks, TICKS);
    assert_false(summary.truncated);
}

static void assert_refused(const char *path, const char *cause)
{
    Error error;
    assert_null(replay_open(file_source_open(path, &error), &error));
    assert_non_null(strstr(error.text, path));
    assert_non_null(strstr(error.text, cause));
}

TEST(what_cannot_be_played_is_refused_with_its_cause)
{
    studio_replace_file(studio, "\x89SLR\r\n\x1A\n\x02\0\0\0", 12);
    assert_refused(studio->path, "newer Sightline");
    studio_replace_file(studio, "<map>", 5);
    assert_refused(studio->path, "not a Sightline recording");
    studio_replace_file(studio, "", 0);
    assert_refused(studio->path, "empty");
    studio_replace_file(studio, original.bytes, next_block(12));
    assert_refused(studio->path, "before its first whole tick");
    assert_refused(studio->folder, "not a regular file");
    remove(studio->path);
    assert_refused(studio->path, "no such file");
}

static int record(void **state)
{
    (void)state;
    studio = studio_create(0);
    studio_play(studio, TICKS);
    studio_stop_recording(studio);
    original = studio_read_file(studio);
    return 0;
}

static int clean_up(void **state)
{
    (void)state;
    free(original.bytes);
    studio_destroy(studio);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cut_at_every_byte_it_ends_at_its_last_whole_block),
        cmocka_unit_test(damage_with_no_key_frame_after_it_ends_the_replay_and_is_told),
        cmocka_unit_test(forged_contents_with_good_checksums_never_crash_a_replay),
        cmocka_unit_test(an_unknown_kind_of_block_is_skipped),
        cmocka_unit_test(what_cannot_be_played_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, record, clean_up);
}
