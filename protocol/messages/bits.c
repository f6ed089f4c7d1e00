#include "protocol/messages/bits.h"

/* A Golomb code for a 32-bit value never starts with more zeros than this. */
enum { PREFIX_ZEROS_MAX = 32 };

void bits_write_near_end(BitWriter *writer, uint64_t bits, int count)
{
    if (writer->failed || (size_t)count > bits_left_to_write(writer)) {
        writer->failed = true;
        return;
    }
    uint64_t word = bits << writer->bit_count % 8 | writer->unfinished;
    size_t byte = writer->bit_count / 8;
    writer->bit_count += (size_t)count;
    for (; byte < writer->bit_count / 8; byte++, word >>= 8) {
        writer->data[byte] = (uint8_t)word;
    }
    if (writer->bit_count % 8 != 0) {
        writer->data[byte] = (uint8_t)word;
    }
    writer->unfinished = (uint32_t)word;
}

uint64_t bits_peek_near_end(const BitReader *reader)
{
    const size_t left = reader->size - reader->bit_position / 8;
    uint64_t word = 0;
    if (left > 0 && reader->size >= BITS_WORD_BYTES) {
        memcpy(&word, reader->data + reader->size - BITS_WORD_BYTES, sizeof word);
        word = bits_little_endian(word) >> 8 * (BITS_WORD_BYTES - left);
    } else {
        for (size_t i = 1; i <= left; i++) {
            word = word << 8 | reader->data[reader->size - i];
        }
    }
    return word >> reader->bit_position % 8;
}

void bits_write_unsigned(BitWriter *writer, uint32_t value, int order)
{
    uint64_t shifted = (uint64_t)value + (UINT64_C(1) << order);
    int length = 63 - __builtin_clzll(shifted);
    int zeros = length - order;
    if (zeros + 1 + length > BITS_AT_ONCE_MAX) {
        bits_write(writer, 0, zeros);
        zeros = 0;
    }
    bits_write(writer, (shifted << 1 | 1) << zeros, zeros + 1 + length);
}

uint32_t bits_read_long_unsigned(BitReader *reader, int order)
{
    uint64_t next = bits_peek(reader);
    int zeros = __builtin_ctzll(next | UINT64_C(1) << BITS_AT_ONCE_MAX);
    int length = order + zeros;
    reader->failed |= length > PREFIX_ZEROS_MAX;
    if (!bits_skip(reader, zeros + 1)) {
        return 0;
    }
    next = zeros + 1 + length <= BITS_AT_ONCE_MAX ? next >> (zeros + 1) : bits_peek(reader);
    uint64_t value = (UINT64_C(1) << length | bits_lowest(next, length)) - (UINT64_C(1) << order);
    reader->failed |= value > UINT32_MAX;
    return bits_skip(reader, length) ? (uint32_t)value : 0;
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
        size_t step = count < BITS_AT_ONCE_MAX ? count : BITS_AT_ONCE_MAX;
        bits_write(writer, bits_peek(&run), (int)step);
        run.bit_position += step;
        count -= step;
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
    writer->unfinished = 0;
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
    writer->unfinished = 0;
    if (bit_count % 8 != 0) {
        uint8_t *last = &writer->data[bit_count / 8];
        *last = (uint8_t)bits_lowest(*last, (int)(bit_count % 8));
        writer->unfinished = *last;
    }
}
