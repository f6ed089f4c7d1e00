#include "protocol/snapshot/delta_cache.h"

#include <stdlib.h>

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
    RowNumber row;
    RowNumber base_row;
    uint32_t base_tick;
    int next;
    int bit_count;
    uint64_t bits; /* Most fit here. For a longer one, this is where it starts in `bytes`. */
} Code;

typedef struct {
    uint64_t serial; /* The history's. A list from an earlier one is empty. */
    int first;
} CodeList;

struct DeltaCache {
    const SentEntityCache *history;
    uint64_t serial;
    Code *codes;
    int code_count;
    int code_capacity;
    uint8_t *bytes;
    int byte_count;
    int byte_capacity;
    CodeList lists[ENTITY_SLOTS_MAX + 1];
};

DeltaCache *delta_cache_create(const SentEntityCache *history)
{
    DeltaCache *deltas = NEW(DeltaCache);
    deltas->history = history;
    return deltas;
}

void delta_cache_destroy(DeltaCache *deltas)
{
    free(deltas->codes);
    free(deltas->bytes);
    free(deltas);
}

const SentEntityCache *delta_cache_history(const DeltaCache *deltas)
{
    return deltas->history;
}

static int first_code(DeltaCache *deltas, int slot)
{
    const uint64_t serial = sent_entity_cache_serial(deltas->history);
    if (deltas->serial != serial) {
        deltas->serial = serial;
        deltas->code_count = deltas->byte_count = 0;
    }
    if (deltas->lists[slot].serial != serial) {
        deltas->lists[slot] = (CodeList){serial, NO_CODE};
    }
    return deltas->lists[slot].first;
}

static void encode(const SentEntityCache *history, const Code *code, BitWriter *writer)
{
    const int32_t *row = sent_entity_cache_row(history, code->row)->fields;
    RowBase base = {.tick = sent_entity_cache_tick(history)};
    if (code->base_row != (RowNumber)NO_ROW) {
        base.row = sent_entity_cache_row(history, code->base_row)->fields;
    }
    if (code->base_tick == ARRIVAL_TICK) {
        frame_delta_write_arrival_row(writer, sent_entity_cache_codec(history), base, row);
    } else {
        base.age = (uint16_t)(sent_entity_cache_tick(history) - code->base_tick);
        frame_delta_write_update(writer, sent_entity_cache_codec(history), base, row);
    }
}

static int add_code(DeltaCache *deltas, int slot, RowNumber row, RowNumber base_row,
                    uint32_t base_tick)
{
    int added = deltas->code_count++;
    deltas->codes = memory_reserve(deltas->codes, &deltas->code_capacity, deltas->code_count,
                                   sizeof *deltas->codes);
    deltas->bytes = memory_reserve(deltas->bytes, &deltas->byte_capacity,
                                   deltas->byte_count + CODE_BYTES_MAX, 1);
    Code *code = &deltas->codes[added];
    *code = (Code){row, base_row, base_tick, deltas->lists[slot].first, 0, 0};
    deltas->lists[slot].first = added;

    BitWriter writer = bit_writer(deltas->bytes + deltas->byte_count, CODE_BYTES_MAX);
    encode(deltas->history, code, &writer);
    code->bit_count = (int)writer.bit_count;
    if (code->bit_count <= BITS_AT_ONCE_MAX) {
        BitReader written = bit_reader(writer.data, CODE_BYTES_MAX);
        code->bits = bits_peek(&written);
    } else {
        code->bits = (uint64_t)deltas->byte_count;
        deltas->byte_count += (int)bits_written_bytes(&writer);
    }
    return added;
}

static void write_code(DeltaCache *deltas, int slot, RowNumber row, RowNumber base_row,
                       uint32_t base_tick, BitWriter *writer)
{
    int found = first_code(deltas, slot);
    while (found != NO_CODE &&
           (deltas->codes[found].base_tick != base_tick ||
            deltas->codes[found].base_row != base_row || deltas->codes[found].row != row)) {
        found = deltas->codes[found].next;
    }
    if (found == NO_CODE) {
        found = add_code(deltas, slot, row, base_row, base_tick);
    }
    const Code *code = &deltas->codes[found];
    if (code->bit_count <= BITS_AT_ONCE_MAX) {
        bits_write(writer, code->bits, code->bit_count);
    } else {
        bits_write_run(writer, deltas->bytes + code->bits, (size_t)code->bit_count);
    }
}

void delta_cache_write_update(DeltaCache *deltas, Version held, RowNumber row, BitWriter *writer)
{
    int slot = entity_id_slot(held.id);
    if (row == held.row && sent_entity_cache_is_at_rest(deltas->history, slot)) {
        bits_write(writer, 0, FRAME_DELTA_AS_PREDICTED_BITS);
    } else {
        write_code(deltas, slot, row, held.row, held.tick, writer);
    }
}

void delta_cache_write_arrival(DeltaCache *deltas, Version arrival, Version previous,
                               BitWriter *writer)
{
    int slot = entity_id_slot(arrival.id);
    const Occupant *occupants = sent_entity_cache_occupants(deltas->history);
    bool has_twin = previous.id != ENTITY_NONE &&
                    occupants[slot].kind == occupants[entity_id_slot(previous.id)].kind;
    frame_delta_write_arrival_id(writer, arrival.id, previous.id);
    write_code(deltas, slot, arrival.row, has_twin ? previous.row : (RowNumber)NO_ROW, ARRIVAL_TICK,
               writer);
}
