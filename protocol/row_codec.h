/* A row of fields, as how far each one misses what its schema predicts. */
#pragma once

#include "protocol/bits.h"
#include "protocol/schema.h"
#include "shared/game/tick.h"

/* No field takes more, with its place in the row. */
enum {
    ROW_FIELD_BYTES_MAX = 10,
    ROW_BYTES_MAX = SCHEMA_FIELDS_MAX * ROW_FIELD_BYTES_MAX,
};

/* What the reader already knows. */
typedef struct {
    const int32_t *row; /* NULL for nothing: the row is then sent whole. */
    uint32_t age;       /* Ticks from that row to the present. */
    Tick tick;          /* The present. */
} RowBase;

/* One bit if every prediction holds. Angles must be from 0 to 3599, and stamps from 0 to 65535. */
void row_write(BitWriter *writer, const Schema *schema, RowBase base, const int32_t *row);
void row_read(BitReader *reader, const Schema *schema, RowBase base, int32_t *row);

/* row_write in two halves, for a caller that has a flag of its own. False if nothing missed. */
bool row_find_misses(const Schema *schema, RowBase base, const int32_t *row, int32_t *misses);
void row_write_misses(BitWriter *writer, const Schema *schema, RowBase base, const int32_t *misses);

/* row_read, after such a flag. */
void row_read_flagged(BitReader *reader, const Schema *schema, RowBase base, bool missed,
                      int32_t *row);
