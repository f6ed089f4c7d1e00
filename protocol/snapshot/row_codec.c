#include "protocol/snapshot/row_codec.h"

#include <string.h>

#include "protocol/snapshot/frame.h"
#include "shared/physics/simd_lanes.h"

enum {
    TURN_STEPS = 3600,
    GAP_ORDER = 1,
};

static const int32_t ZEROS[SCHEMA_FIELDS_MAX];

static uint64_t only(int field)
{
    return UINT64_C(1) << field;
}

static int first_of(uint64_t set)
{
    return __builtin_ctzll(set);
}

RowCodec row_codec(const Schema *schema)
{
    RowCodec codec = {.schema = schema};
    for (int i = 0; i < schema->field_count; i++) {
        FieldCoding coding = schema->fields[i];
        codec.busy |= coding.busy ? only(i) : 0;
        codec.motions |= coding.predictor == PREDICT_MOTION ? only(i) : 0;
        codec.countdowns |= coding.predictor == PREDICT_COUNTDOWN ? only(i) : 0;
        codec.plain |= coding.predictor == PREDICT_SAME ? only(i) : 0;
        codec.drivers |= coding.predictor == PREDICT_MOTION ? only(coding.source) : 0;
    }
    codec.drivers |= codec.countdowns;
    return codec;
}

bool row_is_at_rest(const RowCodec *codec, const int32_t *row)
{
    int32_t drive = 0;
    for (uint64_t left = codec->drivers; left != 0; left &= left - 1) {
        drive |= row[first_of(left)];
    }
    return drive == 0;
}

/* Sums wrap, so that any values decode to something. */
static int32_t add(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

static int32_t subtract(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a - (uint32_t)b);
}

static int32_t wrap_turn(int64_t steps)
{
    return (int32_t)((steps % TURN_STEPS + TURN_STEPS) % TURN_STEPS);
}

/* The last tick's step is known exactly, and those before it are taken as the mean of both ends. */
static int32_t travel(int32_t old_step, int32_t new_step, uint32_t age)
{
    if (age == 0) {
        return 0;
    }
    int32_t doubled = (int32_t)((uint32_t)add(old_step, new_step) * (age - 1));
    return add(new_step, doubled / 2);
}

/* A motion reads its source from `row`, so sources are decoded first. */
static inline int32_t predict(FieldCoding coding, int field, RowBase base, const int32_t *row)
{
    int32_t old = base.row[field];
    if (coding.predictor == PREDICT_MOTION) {
        return add(old, travel(base.row[coding.source], row[coding.source], base.age));
    }
    if (coding.predictor == PREDICT_COUNTDOWN) {
        return old > (int64_t)base.age ? old - (int32_t)base.age : 0;
    }
    return old;
}

static inline int32_t miss_of(FieldCoding coding, int32_t predicted, int32_t value, Tick tick)
{
    if (value == predicted) {
        return 0;
    }
    if (coding.predictor == PREDICT_ANGLE) {
        return wrap_turn((int64_t)value - predicted + TURN_STEPS / 2) - TURN_STEPS / 2;
    }
    if (coding.predictor == PREDICT_STAMP) {
        return (uint16_t)(tick - (Tick)value) + 1;
    }
    return subtract(value, predicted);
}

static inline int32_t value_of(FieldCoding coding, int32_t predicted, int32_t miss, Tick tick)
{
    if (miss == 0) {
        return predicted;
    }
    if (coding.predictor == PREDICT_ANGLE) {
        return wrap_turn((int64_t)predicted + miss);
    }
    if (coding.predictor == PREDICT_STAMP) {
        return (uint16_t)(tick - (Tick)miss + 1);
    }
    return add(predicted, miss);
}

static RowBase or_zeros(RowBase base)
{
    return base.row != NULL ? base : (RowBase){.row = ZEROS, .tick = base.tick};
}

static int order_of(FieldCoding coding, RowBase base)
{
    return base.row != NULL ? coding.delta_order : coding.whole_order;
}

/* Returns the set of fields that differ. */
static uint64_t subtract_rows(const int32_t *row, const int32_t *base, int width, int32_t *amounts)
{
    typedef uint32_t WrappingLanes __attribute__((vector_size(sizeof(IntLanes))));
    uint64_t changed = 0;
    int i = 0;
    for (; i + LANES <= width; i += LANES) {
        WrappingLanes now;
        WrappingLanes old;
        memcpy(&now, &row[i], sizeof now);
        memcpy(&old, &base[i], sizeof old);
        const WrappingLanes difference = now - old;
        memcpy(&amounts[i], &difference, sizeof difference);
        changed |= (uint64_t)lanes_bits(now != old) << i;
    }
    for (; i < width; i++) {
        amounts[i] = subtract(row[i], base[i]);
        changed |= (uint64_t)(amounts[i] != 0) << i;
    }
    return changed;
}

bool row_find_misses(const RowCodec *codec, RowBase base, const int32_t *row, RowMisses *misses)
{
    base = or_zeros(base);
    const uint64_t changed =
        subtract_rows(row, base.row, codec->schema->field_count, misses->amounts);
    misses->fields = changed & codec->plain;
    for (uint64_t left = (changed & ~codec->plain) | codec->motions | codec->countdowns; left != 0;
         left &= left - 1) {
        int i = first_of(left);
        FieldCoding coding = codec->schema->fields[i];
        misses->amounts[i] = miss_of(coding, predict(coding, i, base, row), row[i], base.tick);
        misses->fields |= (uint64_t)(misses->amounts[i] != 0) << i;
    }
    return misses->fields != 0;
}

/* Never zero, so the code starts from the next number. */
static void write_miss(BitWriter *writer, int32_t miss, int order)
{
    bits_write_unsigned(writer, bits_fold_sign(miss) - 1, order);
}

static int32_t read_miss(BitReader *reader, int order)
{
    return bits_unfold_sign(bits_read_unsigned(reader, order) + 1);
}

void row_write_misses(BitWriter *writer, const RowCodec *codec, RowBase base,
                      const RowMisses *misses)
{
    const FieldCoding *codings = codec->schema->fields;
    for (uint64_t left = codec->busy; left != 0; left &= left - 1) {
        int i = first_of(left);
        bool missed = (misses->fields & only(i)) != 0;
        bits_write(writer, missed, 1);
        if (missed) {
            write_miss(writer, misses->amounts[i], order_of(codings[i], base));
        }
    }
    int next = 0;
    for (uint64_t left = misses->fields & ~codec->busy; left != 0; left &= left - 1) {
        int i = first_of(left);
        bits_write(writer, 1, 1);
        bits_write_unsigned(writer, (uint32_t)(i - next), GAP_ORDER);
        write_miss(writer, misses->amounts[i], order_of(codings[i], base));
        next = i + 1;
    }
    bits_write(writer, 0, 1);
}

static void read_misses(BitReader *reader, const RowCodec *codec, RowBase base, RowMisses *misses)
{
    const Schema *schema = codec->schema;
    for (uint64_t left = codec->busy; left != 0; left &= left - 1) {
        if (bits_read(reader, 1) != 0) {
            int i = first_of(left);
            misses->fields |= only(i);
            misses->amounts[i] = read_miss(reader, order_of(schema->fields[i], base));
        }
    }
    for (int next = 0; bits_read(reader, 1) != 0; next++) {
        uint32_t gap = bits_read_unsigned(reader, GAP_ORDER);
        if (gap >= (uint32_t)(schema->field_count - next)) {
            reader->failed = true;
            return;
        }
        next += (int)gap;
        misses->fields |= only(next);
        misses->amounts[next] = read_miss(reader, order_of(schema->fields[next], base));
    }
}

static int32_t amount_of(const RowMisses *misses, int field)
{
    return (misses->fields & only(field)) != 0 ? misses->amounts[field] : 0;
}

/* `row` starts as a copy of the base. */
static void apply_misses(const RowCodec *codec, RowBase base, const RowMisses *misses, int32_t *row)
{
    const FieldCoding *codings = codec->schema->fields;
    for (uint64_t left = misses->fields & codec->plain; left != 0; left &= left - 1) {
        row[first_of(left)] = add(base.row[first_of(left)], misses->amounts[first_of(left)]);
    }
    uint64_t others = (misses->fields & ~codec->plain & ~codec->motions) | codec->countdowns;
    for (uint64_t left = others; left != 0; left &= left - 1) {
        int i = first_of(left);
        row[i] = value_of(codings[i], predict(codings[i], i, base, row), amount_of(misses, i),
                          base.tick);
    }
    for (uint64_t left = codec->motions; left != 0; left &= left - 1) {
        int i = first_of(left);
        int source = codings[i].source;
        int32_t moved = add(travel(base.row[source], row[source], base.age), amount_of(misses, i));
        row[i] = add(base.row[i], moved);
    }
}

void row_read_flagged(BitReader *reader, const RowCodec *codec, RowBase base, bool missed,
                      int32_t *row)
{
    RowMisses misses;
    misses.fields = 0;
    if (missed) {
        read_misses(reader, codec, base, &misses);
    }
    base = or_zeros(base);
    row_copy(row, base.row, codec->schema->field_count);
    apply_misses(codec, base, &misses, row);
}

void row_write(BitWriter *writer, const RowCodec *codec, RowBase base, const int32_t *row)
{
    RowMisses misses;
    bool missed = row_find_misses(codec, base, row, &misses);
    bits_write(writer, missed, 1);
    if (missed) {
        row_write_misses(writer, codec, base, &misses);
    }
}

void row_read(BitReader *reader, const RowCodec *codec, RowBase base, int32_t *row)
{
    row_read_flagged(reader, codec, base, bits_read(reader, 1) != 0, row);
}
