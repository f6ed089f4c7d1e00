#include "protocol/messages/wire.h"

#include <math.h>
#include <string.h>

#include "shared/base/text.h"
#include "shared/math/scalar.h"

enum {
    INT_ORDER = 2,
    TEXT_LENGTH_ORDER = 4,
};

/* Returns the condition. A writer's values are our own, and are not judged. */
static bool demand(Wire wire, bool condition)
{
    if (wire.reader != NULL && !condition) {
        wire.reader->failed = true;
    }
    return condition;
}

static uint32_t wire_bits(Wire wire, uint32_t value, int count)
{
    if (wire.reader != NULL) {
        return bits_read(wire.reader, count);
    }
    bits_write(wire.writer, value, count);
    return value;
}

bool wire_bool(Wire wire, bool value)
{
    return wire_bits(wire, value, 1) != 0;
}

uint32_t wire_unsigned(Wire wire, uint32_t value, int order)
{
    if (wire.reader != NULL) {
        return bits_read_unsigned(wire.reader, order);
    }
    bits_write_unsigned(wire.writer, value, order);
    return value;
}

int32_t wire_signed(Wire wire, int32_t value, int order)
{
    return bits_unfold_sign(wire_unsigned(wire, bits_fold_sign(value), order));
}

int wire_int(Wire wire, int value, int least, int most)
{
    uint32_t above = wire_unsigned(wire, (uint32_t)value - (uint32_t)least, INT_ORDER);
    bool within = above <= (uint32_t)most - (uint32_t)least;
    return demand(wire, within) ? (int)((uint32_t)least + above) : least;
}

int wire_choice(Wire wire, int value, int count)
{
    uint32_t choice = wire_unsigned(wire, (uint32_t)value, INT_ORDER);
    return choice < (uint32_t)count ? (int)choice : 0;
}

Tick wire_tick(Wire wire, Tick tick)
{
    Tick low = wire_bits(wire, (uint32_t)tick, 32);
    Tick whole = (Tick)wire_unsigned(wire, (uint32_t)(tick >> 32), 0) << 32 | low;
    return demand(wire, whole <= WIRE_TICK_MAX) ? whole : 0;
}

float wire_float(Wire wire, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = wire_bits(wire, bits, 32);
    memcpy(&value, &bits, sizeof value);
    return demand(wire, fabsf(value) <= WIRE_FLOAT_MAX) ? value : 0;
}

Vec2 wire_vec2(Wire wire, Vec2 value)
{
    value.x = wire_float(wire, value.x);
    value.y = wire_float(wire, value.y);
    return value;
}

float wire_fixed(Wire wire, float value, float steps_per_unit, int order)
{
    int steps = wire_signed(wire, floor_to_int(value * steps_per_unit + 0.5F), order);
    return clampf((float)steps / steps_per_unit, -WIRE_FLOAT_MAX, WIRE_FLOAT_MAX);
}

void wire_bytes(Wire wire, uint8_t *bytes, size_t size)
{
    if (wire.reader == NULL) {
        bits_write_bytes(wire.writer, bytes, size);
        return;
    }
    const uint8_t *read = bits_read_bytes(wire.reader, size);
    if (read != NULL) {
        memcpy(bytes, read, size);
    }
}

void wire_text(Wire wire, char *text, size_t capacity)
{
    if (wire.reader == NULL) {
        size_t length = strnlen(text, capacity);
        bits_write_unsigned(wire.writer, (uint32_t)length, TEXT_LENGTH_ORDER);
        bits_write_bytes(wire.writer, text, length);
        return;
    }
    size_t length = bits_read_unsigned(wire.reader, TEXT_LENGTH_ORDER);
    const char *read = (const char *)bits_read_bytes(wire.reader, length);
    text_clean(text, capacity, read != NULL ? read : "", read != NULL ? length : 0);
}

bool wire_has_more(Wire wire)
{
    uint8_t nothing = 0;
    wire_bytes(wire, &nothing, 0);
    return wire.reader == NULL || bits_left_to_read(wire.reader) > 0;
}
