#include "shared/math/hash.h"

/* Spelt out so that byte order does not matter. Compilers make it one load. */
static uint64_t little_endian_word(const uint8_t *b)
{
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    const uint8_t *data = bytes;
    size_t done = 0;
    for (; size - done >= 8; done += 8) {
        hash = hash_u64(hash, little_endian_word(data + done));
    }
    /* The leading 1 makes trailing zero bytes count. */
    uint64_t tail = 1;
    for (; done < size; done++) {
        tail = tail << 8 | data[done];
    }
    return hash_u64(hash, tail);
}
