/* Streams of bits, lowest bit first. Running off the end never touches memory: it sets `failed`,
 * which stays set, so a caller checks once after a run of calls. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    uint8_t *data;
    size_t capacity; /* In bytes. */
    size_t bit_count;
    uint32_t unfinished; /* The bits of the last byte, unless it is full. */
    bool failed;
} BitWriter;

typedef struct {
    const uint8_t *data;
    size_t size;
    size_t bit_position;
    bool failed; /* Reads then give zeros. */
} BitReader;

/* Bits move a word at a time, so a writer may change any byte that it has been given. */
enum {
    BITS_WORD_BYTES = sizeof(uint64_t),
    BITS_AT_ONCE_MAX = 56, /* What a word holds, wherever in its first byte the bits start. */
};

static inline BitWriter bit_writer(uint8_t *data, size_t capacity)
{
    return (BitWriter){.data = data, .capacity = capacity};
}

static inline BitReader bit_reader(const uint8_t *data, size_t size)
{
    return (BitReader){.data = data, .size = size};
}

/* With the last byte padded by zeros. */
static inline size_t bits_written_bytes(const BitWriter *writer)
{
    return (writer->bit_count + 7) / 8;
}

static inline size_t bits_left_to_write(const BitWriter *writer)
{
    return writer->capacity * 8 - writer->bit_count;
}

static inline size_t bits_left_to_read(const BitReader *reader)
{
    return reader->size * 8 - reader->bit_position;
}

static inline uint64_t bits_lowest(uint64_t value, int count)
{
    return value & ((UINT64_C(1) << count) - 1);
}

static inline uint64_t bits_little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

/* These two serve the last bytes of a stream, where a word would run over. */
void bits_write_near_end(BitWriter *writer, uint64_t bits, int count);
uint64_t bits_peek_near_end(const BitReader *reader);

/* The low `count` bits, up to BITS_AT_ONCE_MAX. */
static inline void bits_write(BitWriter *writer, uint64_t value, int count)
{
    size_t byte = writer->bit_count / 8;
    if (writer->failed || byte + BITS_WORD_BYTES > writer->capacity) {
        bits_write_near_end(writer, bits_lowest(value, count), count);
        return;
    }
    size_t used = writer->bit_count % 8;
    uint64_t word = bits_lowest(value, count) << used | writer->unfinished;
    writer->unfinished = (uint32_t)(word >> ((used + (size_t)count) & ~(size_t)7));
    writer->bit_count += (size_t)count;
    word = bits_little_endian(word);
    memcpy(writer->data + byte, &word, sizeof word);
}

/* At least the next BITS_AT_ONCE_MAX bits, with zeros past the end. */
static inline uint64_t bits_peek(const BitReader *reader)
{
    size_t byte = reader->bit_position / 8;
    if (byte + BITS_WORD_BYTES > reader->size) {
        return bits_peek_near_end(reader);
    }
    uint64_t word;
    memcpy(&word, reader->data + byte, sizeof word);
    return bits_little_endian(word) >> reader->bit_position % 8;
}

/* False if there are not that many. */
static inline bool bits_skip(BitReader *reader, int count)
{
    if (reader->failed || (size_t)count > bits_left_to_read(reader)) {
        reader->failed = true;
        return false;
    }
    reader->bit_position += (size_t)count;
    return true;
}

/* Up to 32. */
static inline uint32_t bits_read(BitReader *reader, int count)
{
    uint64_t next = bits_peek(reader);
    return bits_skip(reader, count) ? (uint32_t)bits_lowest(next, count) : 0;
}

/* An exponential Golomb code, in which values below 2^order take order + 1 bits. */
void bits_write_unsigned(BitWriter *writer, uint32_t value, int order);
uint32_t bits_read_long_unsigned(BitReader *reader, int order);

static inline uint32_t bits_read_unsigned(BitReader *reader, int order)
{
    const uint64_t next = bits_peek(reader);
    const int zeros = __builtin_ctzll(next | UINT64_C(1) << BITS_AT_ONCE_MAX);
    const int length = order + zeros;
    if (length >= BITS_AT_ONCE_MAX / 2) {
        return bits_read_long_unsigned(reader, order);
    }
    const uint32_t value =
        (1U << length | (uint32_t)bits_lowest(next >> (zeros + 1), length)) - (1U << order);
    return bits_skip(reader, zeros + 1 + length) ? value : 0;
}

/* Numbers 0, -1, 1, -2... as 0, 1, 2, 3... */
static inline uint32_t bits_fold_sign(int32_t value)
{
    return (uint32_t)value << 1 ^ (value < 0 ? UINT32_MAX : 0);
}

static inline int32_t bits_unfold_sign(uint32_t folded)
{
    return (int32_t)(folded >> 1 ^ (0U - (folded & 1)));
}

/* The Golomb code of the folded value. */
void bits_write_signed(BitWriter *writer, int32_t value, int order);
int32_t bits_read_signed(BitReader *reader, int order);

/* Appends the first `count` bits of `data`. */
void bits_write_run(BitWriter *writer, const uint8_t *data, size_t count);

/* Pads to a whole byte first. What is read is borrowed, and NULL on failure. */
void bits_write_bytes(BitWriter *writer, const void *bytes, size_t size);
const uint8_t *bits_read_bytes(BitReader *reader, size_t size);

/* Forgets all after the first `bit_count` bits, and any failure. */
void bits_rewind(BitWriter *writer, size_t bit_count);
