#include "protocol/row_codec.h"

enum {
    TURN_STEPS = 3600,
    GAP_ORDER = 1,
};

static const int32_t ZEROS[SCHEMA_FIELDS_MAX];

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
static int32_t predict(FieldCoding coding, int field, RowBase base, const int32_t *row)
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

static int32_t miss_of(FieldCoding coding, int32_t predicted, int32_t value, Tick tick)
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

static int32_t value_of(FieldCoding coding, int32_t predicted, int32_t miss, Tick tick)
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

bool row_find_misses(const Schema *schema, RowBase base, const int32_t *row, int32_t *misses)
{
    base = or_zeros(base);
    int32_t any = 0;
    for (int i = 0; i < schema->field_count; i++) {
        FieldCoding coding = schema->fields[i];
        misses[i] = miss_of(coding, predict(coding, i, base, row), row[i], base.tick);
        any |= misses[i];
    }
    return any != 0;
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

void row_write_misses(BitWriter *writer, const Schema *schema, RowBase base, const int32_t *misses)
{
    for (int i = 0; i < schema->field_count; i++) {
        if (schema->fields[i].busy) {
            bits_write(writer, misses[i] != 0, 1);
            if (misses[i] != 0) {
                write_miss(writer, misses[i], order_of(schema->fields[i], base));
            }
        }
    }
    int next = 0;
    for (int i = 0; i < schema->field_count; i++) {
        if (misses[i] != 0 && !schema->fields[i].busy) {
            bits_write(writer, 1, 1);
            bits_write_unsigned(writer, (uint32_t)(i - next), GAP_ORDER);
            write_miss(writer, misses[i], order_of(schema->fields[i], base));
            next = i + 1;
        }
    }
    bits_write(writer, 0, 1);
}

static void read_misses(BitReader *reader, const Schema *schema, RowBase base, int32_t *misses)
{
    for (int i = 0; i < schema->field_count; i++) {
        if (schema->fields[i].busy && bits_read(reader, 1) != 0) {
            misses[i] = read_miss(reader, order_of(schema->fields[i], base));
        }
    }
    for (int next = 0; bits_read(reader, 1) != 0; next++) {
        uint32_t gap = bits_read_unsigned(reader, GAP_ORDER);
        if (gap >= (uint32_t)(schema->field_count - next)) {
            reader->failed = true;
            return;
        }
        next += (int)gap;
        misses[next] = read_miss(reader, order_of(schema->fields[next], base));
    }
}

static void apply_miss(const Schema *schema, RowBase base, int field, int32_t miss, int32_t *row)
{
    FieldCoding coding = schema->fields[field];
    row[field] = value_of(coding, predict(coding, field, base, row), miss, base.tick);
}

static void apply_misses(const Schema *schema, RowBase base, const int32_t *misses, int32_t *row)
{
    int motions[SCHEMA_FIELDS_MAX];
    int motion_count = 0;
    for (int i = 0; i < schema->field_count; i++) {
        Predictor predictor = schema->fields[i].predictor;
        if (predictor == PREDICT_SAME) {
            row[i] = add(base.row[i], misses[i]);
        } else if (predictor == PREDICT_MOTION) {
            motions[motion_count++] = i;
        } else {
            apply_miss(schema, base, i, misses[i], row);
        }
    }
    for (int i = 0; i < motion_count; i++) {
        apply_miss(schema, base, motions[i], misses[motions[i]], row);
    }
}

void row_read_flagged(BitReader *reader, const Schema *schema, RowBase base, bool missed,
                      int32_t *row)
{
    int32_t misses[SCHEMA_FIELDS_MAX] = {0};
    if (missed) {
        read_misses(reader, schema, base, misses);
    }
    apply_misses(schema, or_zeros(base), misses, row);
}

void row_write(BitWriter *writer, const Schema *schema, RowBase base, const int32_t *row)
{
    int32_t misses[SCHEMA_FIELDS_MAX];
    bool missed = row_find_misses(schema, base, row, misses);
    bits_write(writer, missed, 1);
    if (missed) {
        row_write_misses(writer, schema, base, misses);
    }
}

void row_read(BitReader *reader, const Schema *schema, RowBase base, int32_t *row)
{
    row_read_flagged(reader, schema, base, bits_read(reader, 1) != 0, row);
}
