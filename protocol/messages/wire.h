/* Writing and reading through one routine, so that the two can never disagree. Each call returns
 * the value that is on the wire: `x = wire_int(wire, x, 0, 9)` writes x or reads it. */
#pragma once

#include "protocol/messages/bits.h"
#include "shared/game/units.h"
#include "shared/math/vec2.h"

/* Exactly one is set. */
typedef struct {
    BitWriter *writer;
    BitReader *reader;
} Wire;

/* No position or amount is larger, so none can overflow what is computed from it. */
#define WIRE_FLOAT_MAX 1e7F

/* Far beyond any real match, and exact in a double. */
#define WIRE_TICK_MAX (UINT64_C(1) << 48)

/* One bit, and the Golomb codes of bits.h. */
bool wire_bool(Wire wire, bool value);
uint32_t wire_unsigned(Wire wire, uint32_t value, int order);
int32_t wire_signed(Wire wire, int32_t value, int order);

/* The Golomb code of order 2 for `value - least`. Reading a value outside the limits is a failure,
 * and gives `least`. */
int wire_int(Wire wire, int value, int least, int most);

/* An enumerator, coded as a wire_int from 0. One that this build does not know reads as zero. */
int wire_choice(Wire wire, int value, int count);

/* The low 32 bits, then the Golomb code of order 0 for the rest. */
Tick wire_tick(Wire wire, Tick tick);

/* An IEEE single. Reading one that is not finite, or beyond WIRE_FLOAT_MAX, is a failure. */
float wire_float(Wire wire, float value);
Vec2 wire_vec2(Wire wire, Vec2 value);

/* Rounded to a whole number of steps. */
float wire_fixed(Wire wire, float value, float steps_per_unit, int order);

/* Starts on a whole byte. */
void wire_bytes(Wire wire, uint8_t *bytes, size_t size);

/* The Golomb code of order 4 for its length, then wire_bytes of UTF-8. What is read is cleaned, and
 * cut to fit. */
void wire_text(Wire wire, char *text, size_t capacity);

/* Starts the members that a later release added. False if a recording ends before them. */
bool wire_has_more(Wire wire);
