#include "protocol/frame_delta.h"

#include "protocol/row_codec.h"

/* What became of an entity of the base. The codes are written lowest bit first. */
typedef enum {
    FATE_AS_PREDICTED = 0, /* 0 */
    FATE_CHANGED = 1,      /* 1 0 */
    FATE_REMOVED = 3,      /* 1 1 0 */
    FATE_DEFERRED = 7,     /* 1 1 1 */
} EntityFate;

enum {
    SLOT_GAP_ORDER = 4,
    GENERATION_ORDER = 3,
    ARRIVAL_HEAD_BYTES_MAX = 9,
};

static int slot_at(const Frame *frame, int index)
{
    return index >= 0 ? entity_id_slot(frame->entries[index].id) : -1;
}

void frame_delta_write_update(BitWriter *writer, const Schema *schema, const int32_t *base,
                              const int32_t *row, uint32_t age, Tick tick)
{
    RowBase known = {base, age, tick};
    int32_t misses[SCHEMA_FIELDS_MAX];
    if (row_find_misses(schema, known, row, misses)) {
        bits_write(writer, FATE_CHANGED, 2);
        row_write_misses(writer, schema, known, misses);
    } else {
        bits_write(writer, FATE_AS_PREDICTED, 1);
    }
}

void frame_delta_write_removal(BitWriter *writer)
{
    bits_write(writer, FATE_REMOVED, FRAME_DELTA_SKIP_BITS);
}

void frame_delta_write_deferral(BitWriter *writer)
{
    bits_write(writer, FATE_DEFERRED, FRAME_DELTA_SKIP_BITS);
}

/* Twins, such as the two bolts of a volley, are cheaper as the difference between them. */
static void write_new_row(BitWriter *writer, const Schema *schema, const Frame *frame, int index,
                          int previous)
{
    uint8_t whole_bytes[ROW_BYTES_MAX];
    uint8_t twin_bytes[ROW_BYTES_MAX];
    BitWriter whole = bit_writer(whole_bytes, sizeof whole_bytes);
    BitWriter twin = bit_writer(twin_bytes, sizeof twin_bytes);
    const int32_t *row = frame_row(frame, index);
    row_write(&whole, schema, (RowBase){.tick = frame->tick}, row);

    bool alike = previous >= 0 && frame_row(frame, previous)[FIELD_KIND] == row[FIELD_KIND];
    if (alike) {
        row_write(&twin, schema, (RowBase){frame_row(frame, previous), 0, frame->tick}, row);
    }
    const BitWriter *shorter = alike && twin.bit_count < whole.bit_count ? &twin : &whole;
    bits_write(writer, shorter == &twin, 1);
    bits_write_run(writer, shorter->data, shorter->bit_count);
}

void frame_delta_write_arrival(BitWriter *writer, const Schema *schema, const Frame *frame,
                               int index, int previous)
{
    int gap = slot_at(frame, index) - slot_at(frame, previous) - 1;
    bits_write(writer, 1, 1);
    bits_write_unsigned(writer, (uint32_t)gap, SLOT_GAP_ORDER);
    bits_write_unsigned(writer, frame->entries[index].id >> 16, GENERATION_ORDER);
    write_new_row(writer, schema, frame, index, previous);
}

void frame_delta_write_end(BitWriter *writer)
{
    bits_write(writer, 0, FRAME_DELTA_END_BITS);
}

static uint32_t age_in(const Frame *base, int index, Tick tick)
{
    return base->entries[index].age + (uint32_t)(tick - base->tick);
}

void frame_delta_write(BitWriter *writer, const Schema *schema, const Frame *base,
                       const Frame *frame)
{
    for (int i = 0; i < base->count; i++) {
        int index = frame_find(frame, base->entries[i].id);
        if (index < 0) {
            frame_delta_write_removal(writer);
        } else {
            frame_delta_write_update(writer, schema, frame_row(base, i), frame_row(frame, index),
                                     age_in(base, i, frame->tick), frame->tick);
        }
    }
    int previous = -1;
    for (int i = 0; i < frame->count; i++) {
        if (frame_find(base, frame->entries[i].id) < 0) {
            frame_delta_write_arrival(writer, schema, frame, i, previous);
            previous = i;
        }
    }
    frame_delta_write_end(writer);
}

size_t frame_delta_bytes_max(const Frame *base, const Frame *frame)
{
    size_t row_bytes = ARRIVAL_HEAD_BYTES_MAX + (size_t)frame->width * ROW_FIELD_BYTES_MAX;
    return (size_t)base->count + (size_t)frame->count * row_bytes + 1;
}

static EntityFate read_fate(BitReader *reader)
{
    if (bits_read(reader, 1) == 0) {
        return FATE_AS_PREDICTED;
    }
    if (bits_read(reader, 1) == 0) {
        return FATE_CHANGED;
    }
    return bits_read(reader, 1) == 0 ? FATE_REMOVED : FATE_DEFERRED;
}

static void read_survivors(BitReader *reader, const Schema *schema, const Frame *base, Frame *frame)
{
    for (int i = 0; i < base->count && !reader->failed; i++) {
        EntityFate fate = read_fate(reader);
        if (fate == FATE_DEFERRED) {
            frame_carry(frame, base, i);
        } else if (fate != FATE_REMOVED) {
            RowBase known = {frame_row(base, i), age_in(base, i, frame->tick), frame->tick};
            int32_t row[SCHEMA_FIELDS_MAX];
            row_read_flagged(reader, schema, known, fate == FATE_CHANGED, row);
            frame_add(frame, base->entries[i].id, row);
        }
    }
}

static void read_arrival(BitReader *reader, const Schema *schema, Frame *arrivals)
{
    int previous = arrivals->count - 1;
    int64_t slot = slot_at(arrivals, previous) + 1;
    slot += bits_read_unsigned(reader, SLOT_GAP_ORDER);
    uint32_t generation = bits_read_unsigned(reader, GENERATION_ORDER);
    EntityId id = generation << 16 | (uint16_t)slot;
    bool twin = bits_read(reader, 1) != 0;
    if (slot >= ENTITY_SLOTS_MAX || generation > UINT16_MAX || (twin && previous < 0)) {
        reader->failed = true;
        return;
    }
    int32_t row[SCHEMA_FIELDS_MAX];
    RowBase known = {twin ? frame_row(arrivals, previous) : NULL, 0, arrivals->tick};
    row_read(reader, schema, known, row);
    frame_add(arrivals, id, row);
}

bool frame_delta_read(BitReader *reader, const Schema *schema, const Frame *base, Tick tick,
                      Frame *frame)
{
    frame_reset(frame, tick, schema->field_count);
    if (base->count > 0 && base->width != schema->field_count) {
        return false;
    }
    read_survivors(reader, schema, base, frame);

    Frame arrivals = {.tick = tick, .width = schema->field_count};
    while (bits_read(reader, 1) != 0) {
        read_arrival(reader, schema, &arrivals);
    }
    bool sound = !reader->failed && frame_merge(frame, &arrivals);
    frame_release(&arrivals);
    return sound;
}
