#include "protocol/snapshot/history.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/snapshot/frame_delta.h"
#include "shared/base/memory.h"

enum {
    NO_CODE = -1,
    NO_ROW = -1,
    /* An arrival is coded against a row of the present, and never of a tick that this could be. */
    ARRIVAL_TICK = UINT16_MAX + 1,
    CODE_BYTES_MAX = ROW_BYTES_MAX + BITS_WORD_BYTES,
};

/* One entity's encodings form a list, with an item for each base that clients hold. */
typedef struct {
    RowNumber base_row;
    uint32_t base_tick;
    int next;
    int bit_count;
    uint64_t bits; /* Most fit here. For a longer one, this is where it starts in `bytes`. */
} Code;

typedef struct {
    EntityId row_id; /* Whose its Occupant's row is. The row outlasts the tick, to be used again. */
    bool is_at_rest;
    int first_code;
} Slot;

struct History {
    RowCodec codec;
    Tick tick;
    RowStore rows;
    Occupant occupants[ENTITY_SLOTS_MAX + 1];
    Slot slots[ENTITY_SLOTS_MAX + 1];
    uint16_t added[ENTITY_SLOTS_MAX + 1];
    int added_count;

    Code *codes;
    int code_count;
    int code_capacity;
    uint8_t *bytes;
    int byte_count;
    int byte_capacity;
};

History *history_create(const Schema *schema)
{
    History *history = NEW(History);
    history->codec = row_codec(schema);
    history->rows.width = schema->field_count;
    return history;
}

void history_destroy(History *history)
{
    row_store_release(&history->rows);
    free(history->codes);
    free(history->bytes);
    free(history);
}

void history_begin(History *history, Tick tick)
{
    for (int i = 0; i < history->added_count; i++) {
        history->occupants[history->added[i]].id = ENTITY_NONE;
    }
    history->tick = tick;
    history->added_count = 0;
    history->code_count = 0;
    history->byte_count = 0;
}

static void store_row(History *history, EntityId id, const int32_t *fields)
{
    Occupant *occupant = &history->occupants[entity_id_slot(id)];
    Slot *slot = &history->slots[entity_id_slot(id)];
    if (slot->row_id != ENTITY_NONE) {
        row_store_retire(&history->rows, occupant->row, history->tick);
    }
    occupant->row = row_store_take(&history->rows, history->tick);
    StoredRow *row = row_store_at(&history->rows, occupant->row);
    memcpy(row->fields, fields, (size_t)history->rows.width * sizeof *fields);
    row->hash = occupant->hash = frame_hash_row(id, fields, history->rows.width);
    occupant->kind = (EntityKind)fields[FIELD_KIND];
    *slot = (Slot){.row_id = id, .is_at_rest = row_is_at_rest(&history->codec, fields)};
}

void history_add(History *history, EntityId id, const int32_t *fields)
{
    int index = entity_id_slot(id);
    Occupant *occupant = &history->occupants[index];
    Slot *slot = &history->slots[index];
    if (slot->row_id != id || memcmp(history_row(history, occupant->row)->fields, fields,
                                     (size_t)history->rows.width * sizeof *fields) != 0) {
        store_row(history, id, fields);
    }
    occupant->id = id;
    slot->first_code = NO_CODE;
    history->added[history->added_count++] = (uint16_t)index;
}

void history_capture(History *history, const World *world, const uint16_t *slots, int count)
{
    for (int i = 0; i < count; i++) {
        EntityState state;
        if (history->occupants[slots[i]].id == ENTITY_NONE &&
            world_capture(world, slots[i], &state)) {
            history_add(history, state.id, state.fields);
        }
    }
}

Tick history_tick(const History *history)
{
    return history->tick;
}

const Occupant *history_occupants(const History *history)
{
    return history->occupants;
}

const StoredRow *history_row(const History *history, RowNumber row)
{
    return row_store_at(&history->rows, row);
}

static void encode(const History *history, int slot, const Code *code, BitWriter *writer)
{
    const int32_t *row = history_row(history, history->occupants[slot].row)->fields;
    RowBase base = {.tick = history->tick};
    if (code->base_row != (RowNumber)NO_ROW) {
        base.row = history_row(history, code->base_row)->fields;
    }
    if (code->base_tick == ARRIVAL_TICK) {
        frame_delta_write_arrival_row(writer, &history->codec, base, row);
    } else {
        base.age = (uint16_t)(history->tick - code->base_tick);
        frame_delta_write_update(writer, &history->codec, base, row);
    }
}

static int add_code(History *history, int slot, RowNumber base_row, uint32_t base_tick)
{
    int added = history->code_count++;
    history->codes = memory_reserve(history->codes, &history->code_capacity, history->code_count,
                                    sizeof *history->codes);
    history->bytes = memory_reserve(history->bytes, &history->byte_capacity,
                                    history->byte_count + CODE_BYTES_MAX, 1);
    Code *code = &history->codes[added];
    *code = (Code){base_row, base_tick, history->slots[slot].first_code, 0, 0};
    history->slots[slot].first_code = added;

    BitWriter writer = bit_writer(history->bytes + history->byte_count, CODE_BYTES_MAX);
    encode(history, slot, code, &writer);
    code->bit_count = (int)writer.bit_count;
    if (code->bit_count <= BITS_AT_ONCE_MAX) {
        BitReader written = bit_reader(writer.data, CODE_BYTES_MAX);
        code->bits = bits_peek(&written);
    } else {
        code->bits = (uint64_t)history->byte_count;
        history->byte_count += (int)bits_written_bytes(&writer);
    }
    return added;
}

static void write_code(History *history, int slot, RowNumber base_row, uint32_t base_tick,
                       BitWriter *writer)
{
    int found = history->slots[slot].first_code;
    while (found != NO_CODE && (history->codes[found].base_tick != base_tick ||
                                history->codes[found].base_row != base_row)) {
        found = history->codes[found].next;
    }
    if (found == NO_CODE) {
        found = add_code(history, slot, base_row, base_tick);
    }
    const Code *code = &history->codes[found];
    if (code->bit_count <= BITS_AT_ONCE_MAX) {
        bits_write(writer, code->bits, code->bit_count);
    } else {
        bits_write_run(writer, history->bytes + code->bits, (size_t)code->bit_count);
    }
}

void history_write_update(History *history, Version held, BitWriter *writer)
{
    int slot = entity_id_slot(held.id);
    if (history->occupants[slot].row == held.row && history->slots[slot].is_at_rest) {
        bits_write(writer, 0, FRAME_DELTA_AS_PREDICTED_BITS);
    } else {
        write_code(history, slot, held.row, held.tick, writer);
    }
}

void history_write_arrival(History *history, EntityId id, EntityId previous, BitWriter *writer)
{
    RowNumber twin = (RowNumber)NO_ROW;
    if (previous != ENTITY_NONE) {
        const Occupant *own = &history->occupants[entity_id_slot(id)];
        const Occupant *other = &history->occupants[entity_id_slot(previous)];
        twin = own->kind == other->kind ? other->row : twin;
    }
    frame_delta_write_arrival_id(writer, id, previous);
    write_code(history, entity_id_slot(id), twin, ARRIVAL_TICK, writer);
}
