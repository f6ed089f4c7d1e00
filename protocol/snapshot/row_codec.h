/* A row of fields, as how far each one misses what its schema predicts.
 *
 * One bit says whether anything missed. If so, each busy field in order has a bit, and after a 1
 * its miss. Then, while a bit is 1: u(1) of the fields skipped since the last of these or the
 * start, and that field's miss. A miss is u(k) of its folded value minus 1, where k is the whole
 * order against nothing, and otherwise the delta order. */
#pragma once

#include "protocol/messages/bits.h"
#include "protocol/snapshot/schema.h"
#include "shared/game/units.h"

/* No field takes more, with its place in the row. */
enum {
    ROW_FIELD_BYTES_MAX = 10,
    ROW_BYTES_MAX = SCHEMA_FIELDS_MAX * ROW_FIELD_BYTES_MAX,
};

/* A schema, with its fields sorted by what they need. Each set has a bit for each field. */
typedef struct {
    const Schema *schema;
    uint64_t busy;
    uint64_t motions;
    uint64_t countdowns;
    uint64_t drivers; /* Countdowns, and the sources of motions. */
    uint64_t plain;   /* PREDICT_SAME. */
} RowCodec;

/* What the reader already knows. */
typedef struct {
    const int32_t *row; /* NULL for nothing: the row is then sent whole. */
    uint32_t age;       /* Ticks from that row to the present. */
    Tick tick;          /* The present. */
} RowBase;

typedef struct {
    uint64_t fields; /* The set of those that missed. Only their `amounts` mean anything. */
    int32_t amounts[SCHEMA_FIELDS_MAX];
} RowMisses;

/* It borrows the schema. */
RowCodec row_codec(const Schema *schema);

/* Whether the row predicts itself, however old it is. */
bool row_is_at_rest(const RowCodec *codec, const int32_t *row);

/* One bit if every prediction holds. Angles must be from 0 to 3599, and stamps from 0 to 65535. */
void row_write(BitWriter *writer, const RowCodec *codec, RowBase base, const int32_t *row);
void row_read(BitReader *reader, const RowCodec *codec, RowBase base, int32_t *row);

/* row_write in two halves, for a caller that has a flag of its own. False if nothing missed. */
bool row_find_misses(const RowCodec *codec, RowBase base, const int32_t *row, RowMisses *misses);
void row_write_misses(BitWriter *writer, const RowCodec *codec, RowBase base,
                      const RowMisses *misses);

/* row_read, after such a flag. */
void row_read_flagged(BitReader *reader, const RowCodec *codec, RowBase base, bool missed,
                      int32_t *row);
