/* A recording, which is checked and then watched. A part is a block: its header as the struct, then
 * its contents. The sizes are put right unless the first byte says otherwise. */
#include <stdlib.h>

#include "client/replay/replay.h"
#include "protocol/recording/reader.h"
#include "protocol/recording/writer.h"
#include "shared/platform/file_source.h"
#include "tests/fuzz/kit/expect.h"
#include "tests/fuzz/kit/scratch.h"
#include "tests/fuzz/kit/venue.h"
#include "tests/fuzz/target.h"

#define FILE_NAME "match" RECORDING_SUFFIX

enum {
    AS_BLOCK = 'B',
    AS_IT_STANDS = 'R',
    SEED_BLOCKS = 3,
    SEED_BLOCK_TICKS = 4,
    WATCHED_FRAMES = 8,
};

static void put_part(Buffer *file, Bytes part)
{
    if (script_take_byte(&part) == AS_IT_STANDS) {
        script_put(file, part.data, (size_t)part.size);
        return;
    }
    BlockHeader header;
    script_take(&part, &header, sizeof header);
    header.plain_bytes = (uint32_t)part.size;
    size_t size;
    uint8_t *block = block_pack(header, part.data, &size);
    script_put(file, block, size);
    free(block);
}

static void write_file(Bytes input)
{
    Buffer file = {0};
    script_put(&file, "", 0);
    for (Bytes part; script_next(&input, &part);) {
        put_part(&file, part);
    }
    scratch_write(FILE_NAME, script_bytes(&file));
    buffer_release(&file);
}

static bool watch(Replay *replay)
{
    bool saw_entities = false;
    for (int frame = 0; frame < WATCHED_FRAMES; frame++) {
        replay_advance(replay, 1.7 / TICK_HZ);
        const View *view = replay_view(replay);
        expect_sound_view(view);
        saw_entities |= view->entity_count > 0;
        for (ChatLine line; replay_take_chat(replay, &line);) {
            expect_clean_text(line.text);
        }
        replay_follow_next(replay, 1);
    }
    replay_seek(replay, replay_status(replay).duration_s / 2);
    expect_sound_view(replay_view(replay));
    return saw_entities;
}

bool target_run(Bytes input)
{
    write_file(input);
    Error error;
    RecordingSummary summary;
    if (!recording_check(file_source_open(FILE_NAME, &error), &summary, &error)) {
        expect_clean_text(error.text);
        return false;
    }
    Replay *replay = replay_open(file_source_open(FILE_NAME, &error), &error);
    bool watched = replay != NULL && watch(replay);
    replay_close(replay);
    return watched && !summary.truncated;
}

static void put_block(void *seed, BlockHeader header, uint8_t *plain)
{
    script_begin(seed, AS_BLOCK);
    script_put(seed, &header, sizeof header);
    if (plain != NULL) {
        script_put(seed, plain, header.plain_bytes);
    }
    free(plain);
}

static void record_map(void *writer, const World *world, const MapBlob *packed)
{
    (void)world;
    recording_writer_add_map(writer, packed);
}

static void record_tick(void *writer, const World *world)
{
    recording_writer_add_tick(writer, world);
}

static void record_chat(void *writer, const ChatLine *line)
{
    recording_writer_add_chat(writer, line);
}

static void record_match(RecordingWriter *writer, bool changes_map)
{
    MatchOptions options = venue_options();
    options.bots = 2;
    options.hooks = (MatchHooks){
        .context = writer, .on_map = record_map, .on_tick = record_tick, .on_chat = record_chat};
    Venue venue = venue_open(&options);
    venue_populate(&venue);
    for (int block = 0; block < SEED_BLOCKS; block++) {
        if (changes_map && block == 1) {
            match_change_map(venue.match, &(RoundSetup){"random:16", true, MODE_HEIST},
                             (Completion){0});
        }
        match_say(venue.match, "hello");
        for (int i = 0; i < SEED_BLOCK_TICKS; i++) {
            venue_tick(&venue);
        }
        recording_writer_flush(writer);
    }
    venue_close(&venue);
}

void target_make_seeds(SeedSink *sink)
{
    for (int changes_map = 0; changes_map < 2; changes_map++) {
        Buffer seed = {0};
        uint8_t header[RECORDING_HEADER_BYTES];
        recording_header_write(header);
        script_begin(&seed, AS_IT_STANDS);
        script_put(&seed, header, sizeof header);
        RecordingWriter *writer = recording_writer_create(put_block, &seed);
        record_match(writer, changes_map);
        recording_writer_finish(writer);
        recording_writer_destroy(writer);
        sink(script_bytes(&seed));
        buffer_release(&seed);
    }
}
