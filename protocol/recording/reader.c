#include "protocol/recording/reader.h"

#include <stdlib.h>

#include "protocol/message.h"
#include "protocol/recording/block_file.h"
#include "protocol/recording/tick_parts.h"
#include "protocol/snapshot/frame_delta.h"
#include "shared/base/memory.h"

/* One stream of deltas. */
typedef struct {
    Schema schema;
    Frame frame;
    Frame previous;
} Track;

struct RecordingReader {
    BlockFile file;
    int block;        /* The one that holds the next tick. */
    int ticks_read;   /* Of that block. */
    uint8_t *plain;   /* Its contents, once one of its ticks has been read. */
    BitReader unread; /* What is left of them. */
    Track entities;
    Track players;
};

static void end_before_block(RecordingReader *reader, int block)
{
    reader->file.tick_block_count = block;
    reader->file.has_end = false;
}

static bool load_block(RecordingReader *reader, const IndexedBlock *block)
{
    free(reader->plain);
    reader->plain = block_file_read(&reader->file, block);
    reader->unread = bit_reader(reader->plain, block->header.plain_bytes);
    return reader->plain != NULL;
}

static bool start_track(Track *track, BitReader messages, MessageKind schema_kind)
{
    Message message;
    while (message_read(&messages, &message)) {
        if (message.kind == schema_kind) {
            track->schema = message.schema;
            frame_reset(&track->frame, 0, track->schema.field_count);
            return schema_is_valid(&track->schema);
        }
    }
    return false;
}

static bool advance_track(Track *track, BitReader *delta, Tick tick)
{
    Frame spare = track->previous;
    track->previous = track->frame;
    track->frame = spare;
    return frame_delta_read(delta, &track->schema, &track->previous, tick, &track->frame);
}

static bool decode_tick(RecordingReader *reader, const IndexedBlock *block, BitReader *messages)
{
    const BlockHeader *header = &block->header;
    bool first = reader->ticks_read == 0;
    BitReader parts[PART_COUNT];
    if ((first && !load_block(reader, block)) || !tick_parts_read(&reader->unread, parts)) {
        return false;
    }
    *messages = parts[PART_MESSAGES];
    if (first && header->kind == BLOCK_KEY_TICKS &&
        !(start_track(&reader->entities, *messages, MESSAGE_ENTITY_SCHEMA) &&
          start_track(&reader->players, *messages, MESSAGE_OWN_SCHEMA))) {
        return false;
    }
    Tick tick = header->first_tick + (Tick)reader->ticks_read++;
    return advance_track(&reader->entities, &parts[PART_ENTITIES], tick) &&
           advance_track(&reader->players, &parts[PART_PLAYERS], tick) &&
           (reader->ticks_read < header->tick_count ||
            frame_checksum(&reader->entities.frame) == header->frame_checksum);
}

RecordingReader *recording_reader_open(const char *path, Error *error)
{
    RecordingReader *reader = NEW(RecordingReader);
    if (!block_file_open(&reader->file, path, error)) {
        free(reader);
        return NULL;
    }
    return reader;
}

void recording_reader_close(RecordingReader *reader)
{
    if (!reader) {
        return;
    }
    block_file_close(&reader->file);
    frame_release(&reader->entities.frame);
    frame_release(&reader->entities.previous);
    frame_release(&reader->players.frame);
    frame_release(&reader->players.previous);
    free(reader->plain);
    free(reader);
}

RecordingSummary recording_reader_summary(const RecordingReader *reader)
{
    const BlockFile *file = &reader->file;
    RecordingSummary summary = {.truncated = !file->has_end};
    if (file->tick_block_count > 0) {
        const BlockHeader *last = &file->ticks[file->tick_block_count - 1].header;
        summary.first_tick = file->ticks[0].header.first_tick;
        summary.ticks = last->first_tick + (Tick)last->tick_count - summary.first_tick;
    }
    return summary;
}

void recording_reader_seek(RecordingReader *reader, Tick tick)
{
    int low = 0;
    int high = reader->file.tick_block_count;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        *(reader->file.ticks[middle].header.first_tick <= tick ? &low : &high) = middle;
    }
    reader->block = high > 0 ? reader->file.ticks[low].key_block : 0;
    reader->ticks_read = 0;
}

bool recording_reader_next(RecordingReader *reader, RecordedTick *tick)
{
    if (reader->block >= reader->file.tick_block_count) {
        return false;
    }
    const IndexedBlock *block = &reader->file.ticks[reader->block];
    *tick = (RecordedTick){.map_index = block->map_index,
                           .entities = &reader->entities.frame,
                           .players = &reader->players.frame};
    if (!decode_tick(reader, block, &tick->messages)) {
        end_before_block(reader, reader->block);
        return false;
    }
    if (reader->ticks_read == block->header.tick_count) {
        reader->block++;
        reader->ticks_read = 0;
    }
    return true;
}

Map *recording_reader_load_map(RecordingReader *reader, int map_index)
{
    const BlockFile *file = &reader->file;
    uint8_t *blob = block_file_read(file, &file->maps[map_index]);
    Error error;
    Map *map =
        blob ? map_blob_unpack(blob, file->maps[map_index].header.plain_bytes, &error) : NULL;
    free(blob);
    if (!map) {
        int block = 0;
        while (block < file->tick_block_count && file->ticks[block].map_index < map_index) {
            block++;
        }
        end_before_block(reader, block);
    }
    return map;
}

static bool are_well_formed(BitReader messages)
{
    Message message;
    while (message_read(&messages, &message)) {
    }
    return !messages.failed;
}

bool recording_check(const char *path, RecordingSummary *summary, Error *error)
{
    RecordingReader *reader = recording_reader_open(path, error);
    if (!reader) {
        return false;
    }
    for (int map_index = 0; map_index < reader->file.map_count; map_index++) {
        map_destroy(recording_reader_load_map(reader, map_index));
    }
    RecordedTick tick;
    for (int block = 0; recording_reader_next(reader, &tick); block = reader->block) {
        if (!are_well_formed(tick.messages)) {
            end_before_block(reader, block);
        }
    }
    *summary = recording_reader_summary(reader);
    recording_reader_close(reader);
    return true;
}
