#include "protocol/recording/reader.h"
#include "protocol/recording/stored_map.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/messages/message.h"
#include "protocol/recording/block_index.h"
#include "protocol/recording/placeholder_map.h"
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
    BlockIndex index;
    uint64_t ticks; /* In the blocks that are not lost. */
    bool lacks_a_map;
    int block;        /* The one that holds the next tick. */
    int ticks_read;   /* Of that block. */
    uint8_t *plain;   /* Its contents, once one of its ticks has been read. */
    BitReader unread; /* What is left of them. */
    Track entities;
    Track players;
    Frame converted; /* The entities, if the writer had more or fewer fields. */
};

/* With the blocks that go on from it. The last block of the index is never a lost one. */
static void lose_block(RecordingReader *reader, int block)
{
    BlockIndex *index = &reader->index;
    int key_block = index->ticks[block].key_block;
    for (; block < index->tick_block_count && index->ticks[block].key_block == key_block &&
           !index->ticks[block].lost;
         block++) {
        index->ticks[block].lost = true;
        reader->ticks -= (uint64_t)index->ticks[block].stored.header.tick_count;
    }
    while (index->tick_block_count > 0 && index->ticks[index->tick_block_count - 1].lost) {
        index->tick_block_count--;
    }
    index->damaged = true;
}

static bool load_block(RecordingReader *reader, const StoredBlock *block)
{
    free(reader->plain);
    reader->plain = block_source_read(&reader->index.source, block);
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
    const RowCodec codec = row_codec(&track->schema);
    return frame_delta_read(delta, &codec, &track->previous, tick, &track->frame);
}

static bool decode_tick(RecordingReader *reader, const StoredBlock *block, BitReader *messages)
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

RecordingReader *recording_reader_open(ByteSource *source, Error *error)
{
    RecordingReader *reader = NEW(RecordingReader);
    if (source == NULL || !block_index_open(&reader->index, source, error)) {
        free(reader);
        return NULL;
    }
    for (int block = 0; block < reader->index.tick_block_count; block++) {
        reader->ticks += (uint64_t)reader->index.ticks[block].stored.header.tick_count;
    }
    return reader;
}

void recording_reader_close(RecordingReader *reader)
{
    if (!reader) {
        return;
    }
    block_index_close(&reader->index);
    frame_release(&reader->entities.frame);
    frame_release(&reader->entities.previous);
    frame_release(&reader->players.frame);
    frame_release(&reader->players.previous);
    frame_release(&reader->converted);
    free(reader->plain);
    free(reader);
}

RecordingSummary recording_reader_summary(const RecordingReader *reader)
{
    const BlockIndex *index = &reader->index;
    int count = index->tick_block_count;
    return (RecordingSummary){
        .first_tick = index->first_tick,
        .end_tick =
            count > 0 ? block_end_tick(&index->ticks[count - 1].stored.header) : index->first_tick,
        .ticks = reader->ticks,
        .lost_ticks = index->end_tick - index->first_tick - reader->ticks,
        .cut_off = !index->has_end,
        .damaged = index->damaged,
        .truncated = !index->has_end || index->damaged,
        .lacks_a_map = reader->lacks_a_map,
    };
}

int recording_reader_gaps(const RecordingReader *reader, RecordingGap *gaps, int capacity)
{
    const BlockIndex *index = &reader->index;
    Tick reached = index->first_tick;
    int count = 0;
    for (int block = 0; block < index->tick_block_count && count < capacity; block++) {
        const BlockHeader *header = &index->ticks[block].stored.header;
        if (!index->ticks[block].lost) {
            if (header->first_tick > reached) {
                gaps[count++] = (RecordingGap){reached, header->first_tick};
            }
            reached = block_end_tick(header);
        }
    }
    return count;
}

void recording_reader_seek(RecordingReader *reader, Tick tick)
{
    const BlockIndex *index = &reader->index;
    int low = 0;
    int high = index->tick_block_count;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        *(index->ticks[middle].stored.header.first_tick <= tick ? &low : &high) = middle;
    }
    reader->block = high > 0 ? index->ticks[low].key_block : 0;
    reader->ticks_read = 0;
}

/* Fields that we do not know are left out, and those that the writer did not know are zero. */
static const Frame *entities_in_our_fields(RecordingReader *reader)
{
    const Frame *stored = &reader->entities.frame;
    if (stored->width == FIELD_COUNT) {
        return stored;
    }
    frame_reset(&reader->converted, stored->tick, FIELD_COUNT);
    for (int i = 0; i < stored->count; i++) {
        int32_t row[FIELD_COUNT] = {0};
        memcpy(row, frame_row(stored, i),
               (size_t)min_int(stored->width, FIELD_COUNT) * sizeof *row);
        frame_add(&reader->converted, stored->entries[i].id, row);
    }
    return &reader->converted;
}

bool recording_reader_next(RecordingReader *reader, RecordedTick *tick)
{
    const BlockIndex *index = &reader->index;
    *tick = (RecordedTick){.entities = &reader->entities.frame, .players = &reader->players.frame};
    for (; reader->block < index->tick_block_count; reader->block++, reader->ticks_read = 0) {
        const TickBlock *block = &index->ticks[reader->block];
        if (block->lost || reader->ticks_read == block->stored.header.tick_count) {
            continue;
        }
        if (decode_tick(reader, &block->stored, &tick->messages)) {
            tick->entities = entities_in_our_fields(reader);
            tick->map_index = block_index_map_at(index, tick->entities->tick);
            return true;
        }
        lose_block(reader, reader->block);
    }
    return false;
}

static Map *unpack_map(const BlockIndex *index, const MapSpan *span)
{
    uint8_t *blob = span->whole ? block_source_read(&index->source, &span->stored) : NULL;
    Map *map = blob ? stored_map_unpack(blob, span->stored.header.plain_bytes) : NULL;
    free(blob);
    return map;
}

Map *recording_reader_load_map(RecordingReader *reader, bool *lost)
{
    BlockIndex *index = &reader->index;
    const Frame *frame = entities_in_our_fields(reader);
    const MapSpan *span = &index->maps[block_index_map_at(index, frame->tick)];
    Map *map = unpack_map(index, span);
    if (map != NULL && span->presumed && !placeholder_map_is_likely(map, frame, span->on_beat)) {
        map_destroy(map);
        map = NULL;
    }
    *lost = map == NULL;
    index->damaged |= *lost;
    reader->lacks_a_map |= *lost;
    return *lost ? placeholder_map_create_stand_in(frame) : map;
}

static bool are_well_formed(BitReader messages)
{
    Message message;
    while (message_read(&messages, &message)) {
    }
    return !messages.failed;
}

bool recording_check(ByteSource *source, RecordingSummary *summary, Error *error)
{
    RecordingReader *reader = recording_reader_open(source, error);
    if (!reader) {
        return false;
    }
    int map_index = -1;
    for (RecordedTick tick; recording_reader_next(reader, &tick);) {
        if (tick.map_index != map_index) {
            bool lost;
            map_destroy(recording_reader_load_map(reader, &lost));
            map_index = tick.map_index;
        }
        reader->index.damaged |= !are_well_formed(tick.messages);
    }
    *summary = recording_reader_summary(reader);
    recording_reader_close(reader);
    return true;
}
