/* Streams of bits, lowest bit first. Running off the end never touches memory: it sets `failed`,
 * which stays set, so a caller checks once after a run of calls. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *data;
    size_t capacity; /* In bytes. */
    size_t bit_count;
    bool failed;
} BitWriter;

typedef struct {
    const uint8_t *data;
    size_t size;
    size_t bit_position;
    bool failed; /* Reads then give zeros. */
} BitReader;

BitWriter bit_writer(uint8_t *data, size_t capacity);
BitReader bit_reader(const uint8_t *data, size_t size);

/* The low `count` bits, up to 32. */
void bits_write(BitWriter *writer, uint32_t value, int count);
uint32_t bits_read(BitReader *reader, int count);

/* An exponential Golomb code, in which values below 2^order take order + 1 bits. */
void bits_write_unsigned(BitWriter *writer, uint32_t value, int order);
uint32_t bits_read_unsigned(BitReader *reader, int order);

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

/* With the last byte padded by zeros. */
size_t bits_written_bytes(const BitWriter *writer);

size_t bits_left_to_write(const BitWriter *writer);
size_t bits_left_to_read(const BitReader *reader);
