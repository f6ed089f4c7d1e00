#include "protocol/history.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/frame_delta.h"
#include "protocol/row_codec.h"
#include "protocol/snapshot.h"
#include "shared/base/memory.h"

enum { NO_UPDATE = -1, MISSILES_PER_PLAYER = 4 };

/* One entity's encoded updates form a list, with an item for each base that clients hold. */
typedef struct {
    int next;
    int first_byte;
    uint16_t bit_count;
    uint16_t base_tick;
} Update;

struct History {
    const Schema *schema;
    Frame frames[SNAPSHOT_BASE_AGE_LIMIT];
    Frame *newest;
    int entity_room; /* Of every frame, so that they grow together and rarely. */
    /* Stale for a slot that is now empty, so it is checked against the frame. */
    uint16_t index_of_slot[ENTITY_SLOTS_MAX + 1];

    int *first_update; /* By index in the newest frame. */
    int first_update_capacity;
    Update *updates;
    int update_count;
    int update_capacity;
    uint8_t *bytes;
    int byte_count;
    int byte_capacity;
};

History *history_create(const Schema *schema)
{
    History *history = NEW(History);
    history->schema = schema;
    history->newest = &history->frames[0];
    return history;
}

void history_destroy(History *history)
{
    for (int i = 0; i < COUNT_OF(history->frames); i++) {
        frame_release(&history->frames[i]);
    }
    free(history->first_update);
    free(history->updates);
    free(history->bytes);
    free(history);
}

Frame *history_begin(History *history, Tick tick)
{
    history->newest = &history->frames[tick % SNAPSHOT_BASE_AGE_LIMIT];
    frame_reset(history->newest, tick, history->schema->field_count);
    frame_reserve(history->newest, history->entity_room);
    return history->newest;
}

/* With headroom for the busiest moment of a fight, so that a match soon stops growing. */
static int room_for(const Frame *frame)
{
    int players = 0;
    for (int i = 0; i < frame->count; i++) {
        players += frame_row(frame, i)[FIELD_KIND] == KIND_PLAYER;
    }
    return frame->count + max_int(frame->count / 8, players * MISSILES_PER_PLAYER);
}

void history_commit(History *history)
{
    const Frame *frame = history->newest;
    if (frame->count > history->entity_room) {
        history->entity_room = room_for(frame);
    }
    history->first_update = memory_reserve(history->first_update, &history->first_update_capacity,
                                           frame->count, sizeof *history->first_update);
    for (int i = 0; i < frame->count; i++) {
        history->index_of_slot[entity_id_slot(frame->entries[i].id)] = (uint16_t)i;
        history->first_update[i] = NO_UPDATE;
    }
    history->update_count = 0;
    history->byte_count = 0;
}

const Frame *history_capture(History *history, const World *world)
{
    frame_capture(history_begin(history, world_tick(world)), world);
    history_commit(history);
    return history->newest;
}

const Schema *history_schema(const History *history)
{
    return history->schema;
}

const Frame *history_newest(const History *history)
{
    return history->newest;
}

int history_index_of_slot(const History *history, int slot)
{
    const Frame *frame = history->newest;
    int index = history->index_of_slot[slot];
    return index < frame->count && entity_id_slot(frame->entries[index].id) == slot ? index : -1;
}

static const Frame *frame_of(const History *history, Version version)
{
    return &history->frames[version.tick % SNAPSHOT_BASE_AGE_LIMIT];
}

uint32_t history_hash(const History *history, Version version)
{
    return frame_of(history, version)->entries[version.index].hash;
}

static int encode_update(History *history, Version version, int index)
{
    const Frame *base = frame_of(history, version);
    const Frame *frame = history->newest;
    history->bytes = memory_reserve(history->bytes, &history->byte_capacity,
                                    history->byte_count + ROW_BYTES_MAX, 1);
    BitWriter writer = bit_writer(history->bytes + history->byte_count, ROW_BYTES_MAX);
    frame_delta_write_update(&writer, history->schema, frame_row(base, version.index),
                             frame_row(frame, index), (uint32_t)(frame->tick - base->tick),
                             frame->tick);

    int added = history->update_count++;
    history->updates = memory_reserve(history->updates, &history->update_capacity,
                                      history->update_count, sizeof *history->updates);
    history->updates[added] = (Update){.next = history->first_update[index],
                                       .first_byte = history->byte_count,
                                       .bit_count = (uint16_t)writer.bit_count,
                                       .base_tick = version.tick};
    history->first_update[index] = added;
    history->byte_count += (int)bits_written_bytes(&writer);
    return added;
}

BitRun history_update(History *history, Version version, int index)
{
    int found = history->first_update[index];
    while (found != NO_UPDATE && history->updates[found].base_tick != version.tick) {
        found = history->updates[found].next;
    }
    if (found == NO_UPDATE) {
        found = encode_update(history, version, index);
    }
    const Update *update = &history->updates[found];
    return (BitRun){history->bytes + update->first_byte, update->bit_count};
}
