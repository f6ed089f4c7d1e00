#include "protocol/recording/writer.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/messages/message.h"
#include "protocol/recording/player_rows.h"
#include "protocol/recording/tick_parts.h"
#include "protocol/snapshot/frame_delta.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

enum {
    BLOCK_TICKS_MAX = TICK_HZ,
    /* A seek decodes from the key frame before it, so both its age and its distance are bounded. */
    KEY_INTERVAL_BYTES = 512 * 1024,
    WAITING_CHAT_BYTES_MAX = 1 << 20, /* A paused match has no tick to carry it away. */
};

struct RecordingWriter {
    BlockSink *sink;
    void *context;
    BlockHeader header;
    BitWriter block;
    BitWriter parts[PART_COUNT];
    MapBlob map;
    Tick map_first_tick;
    uint64_t map_ticks;        /* Recorded on that map. */
    uint64_t map_ticks_copied; /* As many as there were at its last copy. */
    bool needs_key;
    int ticks_since_key;
    size_t bytes_since_key;
    /* What a reader holds after the last tick. */
    Frame entities;
    Frame players;
    Tuning tuning;
    Round round;
    PlayerInfo player_infos[SEATS_MAX];
    Frame next_entities;
    Frame next_players;
};

static void make_room(BitWriter *bits, size_t bytes)
{
    int capacity = (int)bits->capacity;
    bits->data = memory_reserve(bits->data, &capacity, (int)(bits_written_bytes(bits) + bytes), 1);
    bits->capacity = (size_t)capacity;
}

static void add_message(RecordingWriter *writer, Message message)
{
    make_room(&writer->parts[PART_MESSAGES], MESSAGE_BYTES_MAX);
    message_write(&writer->parts[PART_MESSAGES], &message);
}

/* Brings our copy up to date, and says whether it was behind. */
static bool refresh(void *copy, const void *current, size_t size)
{
    bool changed = memcmp(copy, current, size) != 0;
    if (changed) {
        memcpy(copy, current, size);
    }
    return changed;
}

static void put_map(RecordingWriter *writer, BlockHeader header)
{
    size_t size = writer->map.size;
    header.plain_bytes = (uint32_t)size;
    writer->sink(writer->context, header, memcpy(memory_alloc(size, 1), writer->map.data, size));
}

static void put_map_copy(RecordingWriter *writer)
{
    if (writer->map_ticks > writer->map_ticks_copied) {
        put_map(writer,
                (BlockHeader){.kind = BLOCK_MAP_COPY, .first_tick = writer->map_first_tick});
        writer->map_ticks_copied = writer->map_ticks;
    }
}

static void start_key(RecordingWriter *writer)
{
    recording_writer_flush(writer);
    /* Each time that the map's ticks double, so that the copies lie far apart and cost little. */
    if (writer->map_ticks >= 2 * writer->map_ticks_copied) {
        put_map_copy(writer);
    }
    writer->header.kind = BLOCK_KEY_TICKS;
    writer->ticks_since_key = 0;
    writer->bytes_since_key = 0;
    frame_reset(&writer->entities, 0, schema_of_entities()->field_count);
    frame_reset(&writer->players, 0, schema_of_own_state()->field_count);
    add_message(writer, (Message){.kind = MESSAGE_ENTITY_SCHEMA, .schema = *schema_of_entities()});
    add_message(writer, (Message){.kind = MESSAGE_OWN_SCHEMA, .schema = *schema_of_own_state()});
}

static void add_news(RecordingWriter *writer, const World *world, bool key)
{
    if (refresh(&writer->tuning, world_tuning(world), sizeof(Tuning)) || key) {
        for (int row = 0; row < TUNING_COUNT; row++) {
            add_message(writer, message_of_tuning(&writer->tuning, row));
        }
    }
    if (refresh(&writer->round, world_round(world), sizeof(Round)) || key) {
        add_message(writer, (Message){.kind = MESSAGE_ROUND, .round = writer->round});
    }
    const PlayerInfo *player_infos = world_standings(world);
    for (int seat = 0; seat < world_seat_count(world); seat++) {
        PlayerInfo *known = &writer->player_infos[seat];
        if (refresh(known, &player_infos[seat], sizeof *known) || (key && known->taken)) {
            add_message(writer,
                        (Message){.kind = MESSAGE_PLAYER_INFO, .seat = {seat, true, *known}});
        }
    }
    int event_count;
    const Event *events = world_events(world, &event_count);
    for (int i = 0; i < event_count; i++) {
        add_message(writer, (Message){.kind = MESSAGE_EVENT, .event = events[i]});
    }
}

static void add_delta(BitWriter *part, const Schema *schema, Frame *known, const Frame *frame)
{
    make_room(part, frame_delta_bytes_max(known, frame));
    frame_delta_write(part, schema, known, frame);
    frame_copy(known, frame);
}

static void move_parts_to_block(RecordingWriter *writer)
{
    size_t size = 0;
    for (int part = 0; part < PART_COUNT; part++) {
        REQUIRE(!writer->parts[part].failed);
        size += bits_written_bytes(&writer->parts[part]);
    }
    make_room(&writer->block, size + TICK_PARTS_OVERHEAD_BYTES);
    tick_parts_write(&writer->block, writer->parts);
    for (int part = 0; part < PART_COUNT; part++) {
        bits_rewind(&writer->parts[part], 0);
    }
    /* Or else a world whose key frame alone is that large would have nothing but key frames. */
    writer->bytes_since_key += writer->ticks_since_key > 0 ? size : 0;
    writer->ticks_since_key++;
}

RecordingWriter *recording_writer_create(BlockSink *sink, void *context)
{
    RecordingWriter *writer = NEW(RecordingWriter);
    writer->sink = sink;
    writer->context = context;
    return writer;
}

void recording_writer_destroy(RecordingWriter *writer)
{
    map_blob_release(&writer->map);
    free(writer->block.data);
    for (int part = 0; part < PART_COUNT; part++) {
        free(writer->parts[part].data);
    }
    frame_release(&writer->entities);
    frame_release(&writer->players);
    frame_release(&writer->next_entities);
    frame_release(&writer->next_players);
    free(writer);
}

void recording_writer_add_map(RecordingWriter *writer, const MapBlob *packed)
{
    recording_writer_flush(writer);
    put_map_copy(writer);
    map_blob_release(&writer->map);
    writer->map = *packed;
    writer->map.data = memcpy(memory_alloc(packed->size, 1), packed->data, packed->size);
    writer->map_ticks = 0;
    writer->map_ticks_copied = 0;
    put_map(writer, (BlockHeader){.kind = BLOCK_MAP});
    writer->needs_key = true;
}

void recording_writer_add_tick(RecordingWriter *writer, const World *world)
{
    Frame *frame = &writer->next_entities;
    frame_capture(frame, world);
    bool key = writer->needs_key;
    if (key) {
        start_key(writer);
    }
    if (writer->map_ticks++ == 0) {
        writer->map_first_tick = frame->tick;
    }
    add_news(writer, world, key);
    add_delta(&writer->parts[PART_ENTITIES], schema_of_entities(), &writer->entities, frame);
    player_rows_capture(&writer->next_players, world);
    add_delta(&writer->parts[PART_PLAYERS], schema_of_own_state(), &writer->players,
              &writer->next_players);
    move_parts_to_block(writer);
    writer->needs_key = writer->ticks_since_key >= KEY_INTERVAL_TICKS ||
                        writer->bytes_since_key >= KEY_INTERVAL_BYTES;
    if (++writer->header.tick_count == BLOCK_TICKS_MAX) {
        recording_writer_flush(writer);
    }
}

void recording_writer_add_chat(RecordingWriter *writer, const ChatLine *line)
{
    if (bits_written_bytes(&writer->parts[PART_MESSAGES]) < WAITING_CHAT_BYTES_MAX) {
        add_message(writer, (Message){.kind = MESSAGE_CHAT, .chat = *line});
    }
}

void recording_writer_add_date(RecordingWriter *writer, uint64_t date_s)
{
    add_message(writer, (Message){.kind = MESSAGE_DATE, .date_s = date_s});
}

void recording_writer_flush(RecordingWriter *writer)
{
    BlockHeader header = writer->header;
    if (header.tick_count == 0) {
        return;
    }
    header.first_tick = writer->entities.tick + 1 - (Tick)header.tick_count;
    header.plain_bytes = (uint32_t)bits_written_bytes(&writer->block);
    header.frame_checksum = frame_checksum(&writer->entities);
    uint8_t *plain = memory_alloc(header.plain_bytes, 1);
    writer->sink(writer->context, header, memcpy(plain, writer->block.data, header.plain_bytes));
    bits_rewind(&writer->block, 0);
    writer->header = (BlockHeader){.kind = BLOCK_TICKS};
}

void recording_writer_finish(RecordingWriter *writer)
{
    recording_writer_flush(writer);
    put_map_copy(writer);
    writer->sink(writer->context, (BlockHeader){.kind = BLOCK_END}, NULL);
}
