#include "protocol/recording/block.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "protocol/messages/bits.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

/* As in PNG, the high bit and the line ends show at once if the file was handled as text. */
static const uint8_t magic[] = {0x89, 'S', 'L', 'R', '\r', '\n', 0x1A, '\n'};

enum { CHECKED_HEADER_BYTES = BLOCK_HEADER_BYTES - 4 };

static uint32_t crc_of(const uint8_t *bytes, size_t size)
{
    return (uint32_t)crc32_z(0, bytes, size);
}

/* A CRC is linear, so a flipped bit changes it by an amount that depends only on how far that bit
 * is from the end: the polynomial for the last, and one more step of the division for each before.
 */
static BlockHealth mend(uint8_t *bytes, size_t size, uint32_t crc)
{
    const uint32_t polynomial = 0xEDB88320;
    uint32_t syndrome = crc_of(bytes, size) ^ crc;
    if (syndrome == 0) {
        return BLOCK_INTACT;
    }
    uint32_t change = polynomial;
    for (size_t bit = size * 8; bit-- > 0;) {
        if (change == syndrome) {
            bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
            return BLOCK_MENDED;
        }
        change = (change >> 1) ^ (change & 1 ? polynomial : 0);
    }
    return BLOCK_BROKEN;
}

static void write_block_header(BitWriter *writer, const BlockHeader *header)
{
    bits_write(writer, header->kind, 16);
    bits_write(writer, (uint32_t)header->tick_count, 16);
    bits_write(writer, (uint32_t)header->first_tick, 32);
    bits_write(writer, (uint32_t)(header->first_tick >> 32), 32);
    bits_write(writer, header->plain_bytes, 32);
    bits_write(writer, header->packed_bytes, 32);
    bits_write(writer, header->packed_crc, 32);
    bits_write(writer, header->frame_checksum, 32);
    bits_write(writer, crc_of(writer->data, CHECKED_HEADER_BYTES), 32);
}

void recording_header_write(uint8_t bytes[RECORDING_HEADER_BYTES])
{
    BitWriter writer = bit_writer(bytes, RECORDING_HEADER_BYTES);
    bits_write_bytes(&writer, magic, sizeof magic);
    bits_write(&writer, RECORDING_VERSION, 32);
}

bool recording_header_check(const uint8_t *bytes, size_t size, Error *error)
{
    if (size == 0 || memcmp(bytes, magic, size < sizeof magic ? size : sizeof magic) != 0) {
        return error_set(error, size == 0 ? "the file is empty" : "not a Sightline recording");
    }
    BitReader reader = bit_reader(bytes, size);
    bits_read_bytes(&reader, sizeof magic);
    uint32_t version = bits_read(&reader, 32);
    if (reader.failed) {
        return error_set(error, "the recording is cut off inside its header");
    }
    if (version != RECORDING_VERSION) {
        return error_set(error, "recorded in format %u, which needs a newer Sightline than this",
                         version);
    }
    return true;
}

bool recording_header_is_later(const uint8_t bytes[RECORDING_HEADER_BYTES])
{
    uint32_t version;
    memcpy(&version, bytes + sizeof magic, sizeof version);
    return memcmp(bytes, magic, sizeof magic) == 0 &&
           __builtin_popcount(version ^ RECORDING_VERSION) > 1;
}

uint8_t *block_pack(BlockHeader header, const uint8_t *plain, size_t *size)
{
    size_t capacity = ZSTD_compressBound(header.plain_bytes);
    uint8_t *block = memory_alloc(BLOCK_HEADER_BYTES + capacity, 1);
    uint8_t *packed = block + BLOCK_HEADER_BYTES;
    size_t packed_bytes =
        ZSTD_compress(packed, capacity, plain, header.plain_bytes, ZSTD_CLEVEL_DEFAULT);
    REQUIRE(!ZSTD_isError(packed_bytes));
    header.packed_bytes = (uint32_t)packed_bytes;
    header.packed_crc = crc_of(packed, packed_bytes);
    BitWriter writer = bit_writer(block, BLOCK_HEADER_BYTES);
    write_block_header(&writer, &header);
    *size = BLOCK_HEADER_BYTES + packed_bytes;
    return block;
}

BlockHealth block_header_check(uint8_t bytes[BLOCK_HEADER_BYTES])
{
    uint32_t stored;
    memcpy(&stored, bytes + CHECKED_HEADER_BYTES, sizeof stored);
    uint32_t actual = crc_of(bytes, CHECKED_HEADER_BYTES);
    if (__builtin_popcount(stored ^ actual) == 1) {
        memcpy(bytes + CHECKED_HEADER_BYTES, &actual, sizeof actual);
        return BLOCK_MENDED;
    }
    return mend(bytes, CHECKED_HEADER_BYTES, stored);
}

BlockHealth block_check(const BlockHeader *header, uint8_t *packed)
{
    if (header->kind == BLOCK_MAP || header->kind == BLOCK_MAP_COPY) {
        return mend(packed, header->packed_bytes, header->packed_crc);
    }
    return crc_of(packed, header->packed_bytes) == header->packed_crc ? BLOCK_INTACT : BLOCK_BROKEN;
}

bool block_header_read(const uint8_t bytes[BLOCK_HEADER_BYTES], BlockHeader *header)
{
    BitReader reader = bit_reader(bytes, BLOCK_HEADER_BYTES);
    header->kind = (BlockKind)bits_read(&reader, 16);
    header->tick_count = (int)bits_read(&reader, 16);
    header->first_tick = bits_read(&reader, 32);
    header->first_tick |= (Tick)bits_read(&reader, 32) << 32;
    header->plain_bytes = bits_read(&reader, 32);
    header->packed_bytes = bits_read(&reader, 32);
    header->packed_crc = bits_read(&reader, 32);
    header->frame_checksum = bits_read(&reader, 32);
    return bits_read(&reader, 32) == crc_of(bytes, CHECKED_HEADER_BYTES) &&
           header->plain_bytes <= BLOCK_BYTES_MAX && header->packed_bytes <= BLOCK_BYTES_MAX &&
           header->first_tick < INT64_MAX;
}

bool block_unpack(const BlockHeader *header, const uint8_t *packed, uint8_t *plain)
{
    return crc_of(packed, header->packed_bytes) == header->packed_crc &&
           ZSTD_decompress(plain, header->plain_bytes, packed, header->packed_bytes) ==
               header->plain_bytes;
}
