#include "protocol/bits.h"

#include <string.h>

/* A Golomb code for a 32-bit value never starts with more zeros than this. */
enum { PREFIX_ZEROS_MAX = 32 };

static uint64_t low_bits(uint64_t value, int count)
{
    return value & ((UINT64_C(1) << count) - 1);
}

BitWriter bit_writer(uint8_t *data, size_t capacity)
{
    return (BitWriter){.data = data, .capacity = capacity};
}

BitReader bit_reader(const uint8_t *data, size_t size)
{
    return (BitReader){.data = data, .size = size};
}

size_t bits_written_bytes(const BitWriter *writer)
{
    return (writer->bit_count + 7) / 8;
}

size_t bits_left_to_write(const BitWriter *writer)
{
    return writer->capacity * 8 - writer->bit_count;
}

size_t bits_left_to_read(const BitReader *reader)
{
    return reader->size * 8 - reader->bit_position;
}

void bits_write(BitWriter *writer, uint32_t value, int count)
{
    if (writer->failed || (size_t)count > bits_left_to_write(writer)) {
        writer->failed = true;
        return;
    }
    uint8_t *byte = writer->data + writer->bit_count / 8;
    int used = (int)(writer->bit_count % 8);
    uint64_t pending = low_bits(value, count) << used | (used > 0 ? *byte : 0U);
    for (int left = used + count; left > 0; left -= 8) {
        *byte++ = (uint8_t)pending;
        pending >>= 8;
    }
    writer->bit_count += (size_t)count;
}

uint32_t bits_read(BitReader *reader, int count)
{
    if (reader->failed || (size_t)count > bits_left_to_read(reader)) {
        reader->failed = true;
        return 0;
    }
    size_t byte = reader->bit_position / 8;
    int skipped = (int)(reader->bit_position % 8);
    uint64_t gathered = 0;
    for (int shift = 0; shift < skipped + count; shift += 8) {
        gathered |= (uint64_t)reader->data[byte++] << shift;
    }
    reader->bit_position += (size_t)count;
    return (uint32_t)low_bits(gathered >> skipped, count);
}

void bits_write_unsigned(BitWriter *writer, uint32_t value, int order)
{
    uint64_t shifted = (uint64_t)value + (UINT64_C(1) << order);
    int length = 63 - __builtin_clzll(shifted);
    int zeros = length - order;
    if (zeros + 1 + length <= 32) {
        uint64_t code = (low_bits(shifted, length) << 1 | 1) << zeros;
        bits_write(writer, (uint32_t)code, zeros + 1 + length);
        return;
    }
    bits_write(writer, 0, zeros);
    bits_write(writer, 1, 1);
    bits_write(writer, (uint32_t)shifted, length);
}

uint32_t bits_read_unsigned(BitReader *reader, int order)
{
    int length = order;
    while (bits_read(reader, 1) == 0) {
        if (reader->failed || ++length > PREFIX_ZEROS_MAX) {
            reader->failed = true;
            return 0;
        }
    }
    uint64_t value = (UINT64_C(1) << length | bits_read(reader, length)) - (UINT64_C(1) << order);
    reader->failed |= value > UINT32_MAX;
    return reader->failed ? 0 : (uint32_t)value;
}

void bits_write_signed(BitWriter *writer, int32_t value, int order)
{
    bits_write_unsigned(writer, bits_fold_sign(value), order);
}

int32_t bits_read_signed(BitReader *reader, int order)
{
    return bits_unfold_sign(bits_read_unsigned(reader, order));
}

void bits_write_run(BitWriter *writer, const uint8_t *data, size_t count)
{
    BitReader run = bit_reader(data, (count + 7) / 8);
    while (count > 0) {
        int step = count < 32 ? (int)count : 32;
        bits_write(writer, bits_read(&run, step), step);
        count -= (size_t)step;
    }
}

void bits_write_bytes(BitWriter *writer, const void *bytes, size_t size)
{
    size_t start = bits_written_bytes(writer);
    if (writer->failed || size > writer->capacity - start) {
        writer->failed = true;
        return;
    }
    if (size > 0) {
        memcpy(writer->data + start, bytes, size);
    }
    writer->bit_count = (start + size) * 8;
}

const uint8_t *bits_read_bytes(BitReader *reader, size_t size)
{
    size_t start = (reader->bit_position + 7) / 8;
    if (reader->failed || size > reader->size - start) {
        reader->failed = true;
        return NULL;
    }
    reader->bit_position = (start + size) * 8;
    return reader->data + start;
}

void bits_rewind(BitWriter *writer, size_t bit_count)
{
    writer->bit_count = bit_count;
    writer->failed = false;
    if (bit_count % 8 != 0) {
        uint8_t *last = &writer->data[bit_count / 8];
        *last = (uint8_t)low_bits(*last, (int)(bit_count % 8));
    }
}
