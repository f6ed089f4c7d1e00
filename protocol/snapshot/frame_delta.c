#include "protocol/snapshot/frame_delta.h"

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

void frame_delta_write_update(BitWriter *writer, const RowCodec *codec, RowBase base,
                              const int32_t *row)
{
    RowMisses misses;
    if (row_find_misses(codec, base, row, &misses)) {
        bits_write(writer, FATE_CHANGED, 2);
        row_write_misses(writer, codec, base, &misses);
    } else {
        bits_write(writer, FATE_AS_PREDICTED, FRAME_DELTA_AS_PREDICTED_BITS);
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

void frame_delta_write_arrival_id(BitWriter *writer, EntityId id, EntityId previous)
{
    int next_slot = previous != ENTITY_NONE ? entity_id_slot(previous) + 1 : 0;
    bits_write(writer, 1, 1);
    bits_write_unsigned(writer, (uint32_t)(entity_id_slot(id) - next_slot), SLOT_GAP_ORDER);
    bits_write_unsigned(writer, id >> 16, GENERATION_ORDER);
}

/* Twins, such as the two bolts of a volley, are cheaper as the difference between them. */
void frame_delta_write_arrival_row(BitWriter *writer, const RowCodec *codec, RowBase previous,
                                   const int32_t *row)
{
    uint8_t whole_bytes[ROW_BYTES_MAX];
    uint8_t twin_bytes[ROW_BYTES_MAX];
    BitWriter whole = bit_writer(whole_bytes, sizeof whole_bytes);
    BitWriter twin = bit_writer(twin_bytes, sizeof twin_bytes);
    row_write(&whole, codec, (RowBase){.tick = previous.tick}, row);

    bool alike = previous.row != NULL && previous.row[FIELD_KIND] == row[FIELD_KIND];
    if (alike) {
        row_write(&twin, codec, previous, row);
    }
    const BitWriter *shorter = alike && twin.bit_count < whole.bit_count ? &twin : &whole;
    bits_write(writer, shorter == &twin, 1);
    bits_write_run(writer, shorter->data, shorter->bit_count);
}

void frame_delta_write_end(BitWriter *writer)
{
    bits_write(writer, 0, FRAME_DELTA_END_BITS);
}

static RowBase known_of(const Frame *base, int index, Tick tick)
{
    uint32_t age = base->entries[index].age + (uint32_t)(tick - base->tick);
    return (RowBase){frame_row(base, index), age, tick};
}

void frame_delta_write(BitWriter *writer, const Schema *schema, const Frame *base,
                       const Frame *frame)
{
    RowCodec codec = row_codec(schema);
    for (int i = 0, cursor = 0; i < base->count; i++) {
        int index = frame_find_from(frame, &cursor, base->entries[i].id);
        if (index < 0) {
            frame_delta_write_removal(writer);
        } else {
            frame_delta_write_update(writer, &codec, known_of(base, i, frame->tick),
                                     frame_row(frame, index));
        }
    }
    EntityId previous_id = ENTITY_NONE;
    RowBase previous = {.tick = frame->tick};
    for (int i = 0, cursor = 0; i < frame->count; i++) {
        EntityId id = frame->entries[i].id;
        if (frame_find_from(base, &cursor, id) < 0) {
            frame_delta_write_arrival_id(writer, id, previous_id);
            frame_delta_write_arrival_row(writer, &codec, previous, frame_row(frame, i));
            previous_id = id;
            previous.row = frame_row(frame, i);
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
    static const uint8_t LENGTHS[8] = {1, 2, 1, 3, 1, 2, 1, 3};
    const unsigned next = bits_peek(reader) % 8;
    return bits_skip(reader, LENGTHS[next]) ? (EntityFate)bits_lowest(next, LENGTHS[next])
                                            : FATE_REMOVED;
}

static void read_survivors(BitReader *reader, const RowCodec *codec, const Frame *base,
                           Frame *frame)
{
    frame_reserve(frame, base->count);
    const int width = frame->width;
    int count = 0;
    for (int i = 0; i < base->count && !reader->failed; i++) {
        const EntityFate fate = read_fate(reader);
        const RowBase known = known_of(base, i, frame->tick);
        FrameEntry entry = base->entries[i];
        int32_t *row = &frame->fields[count * width];
        if (fate == FATE_REMOVED) {
            continue;
        }
        if (fate == FATE_DEFERRED ||
            (fate == FATE_AS_PREDICTED && row_is_at_rest(codec, known.row))) {
            row_copy(row, known.row, width);
        } else {
            row_read_flagged(reader, codec, known, fate == FATE_CHANGED, row);
            entry.hash = frame_hash_row(entry.id, row, width);
        }
        entry.age = fate == FATE_DEFERRED ? known.age : 0;
        frame->entries[count++] = entry;
    }
    frame->count = count;
}

static void read_arrival(BitReader *reader, const RowCodec *codec, Frame *arrivals)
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
    row_read(reader, codec, known, row);
    frame_add(arrivals, id, row);
}

bool frame_delta_read(BitReader *reader, const RowCodec *codec, const Frame *base, Tick tick,
                      Frame *frame)
{
    const int width = codec->schema->field_count;
    frame_reset(frame, tick, width);
    if (base->count > 0 && base->width != width) {
        return false;
    }
    read_survivors(reader, codec, base, frame);

    Frame arrivals = {.tick = tick, .width = width};
    while (bits_read(reader, 1) != 0) {
        read_arrival(reader, codec, &arrivals);
    }
    bool sound = !reader->failed && frame_merge(frame, &arrivals);
    frame_release(&arrivals);
    return sound;
}
