/* How a row of 32-bit fields is predicted and coded. Each recording carries its writer's
 * schemas, so that it plays in a release with other fields. The wire carries none. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    SCHEMA_FIELDS_MAX = 64,
    SCHEMA_ORDER_MAX = 20,
};

/* What a field is expected to hold, some ticks after a known row. Arithmetic wraps at 32 bits, and
 * against nothing every old value and the age are 0. The value is the prediction plus the miss, but
 * an angle is then taken modulo 3600, and a stamp that missed is (tick - miss + 1) modulo 65536.
 *
 * A motion predicts old + n + (o + n) * (age - 1) / 2, or old at an age of 0, where o and n are its
 * source's old and new values, so motions are decoded last. The product wraps before it is halved
 * toward zero. */
typedef enum {
    PREDICT_SAME,
    PREDICT_MOTION,    /* Moved by the field `source`, which is its change on each tick. */
    PREDICT_ANGLE,     /* The same, and differences go the short way round 3600. */
    PREDICT_COUNTDOWN, /* One less each tick, down to zero. */
    PREDICT_STAMP,     /* The same, but once it differs, near the present tick's low 16 bits. */
    PREDICTOR_COUNT
} Predictor;

typedef struct {
    uint8_t predictor;
    uint8_t source;
    bool busy;           /* It changes on most ticks, so it has a bit of its own in each delta. */
    uint8_t delta_order; /* Of the Golomb code for its miss, against an earlier row. */
    uint8_t whole_order; /* And against nothing. */
} FieldCoding;

typedef struct {
    int field_count;
    FieldCoding fields[SCHEMA_FIELDS_MAX];
} Schema;

/* For EntityState.fields. */
const Schema *schema_of_entities(void);

/* For OwnState: see own_row.h. */
const Schema *schema_of_own_state(void);

/* Whether a stored schema is safe to decode with. */
bool schema_is_valid(const Schema *schema);
