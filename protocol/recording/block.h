/* The container of a recording: a file header, then compressed, checksummed blocks.
 * docs/recordings.md gives the layout. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "shared/base/error.h"
#include "shared/game/units.h"

#define RECORDING_SUFFIX ".slrec" /* By custom only: any name will do. */

enum {
    RECORDING_VERSION = 1,
    RECORDING_HEADER_BYTES = 12,
    BLOCK_HEADER_BYTES = 32,
    BLOCK_BYTES_MAX = 32 << 20, /* Compressed or not. A key frame of the fullest world fits. */
    KEY_INTERVAL_TICKS = 10 * TICK_HZ, /* At the most. */
};

/* The order is in files: add at the end. A reader skips kinds that it does not know. */
typedef enum {
    BLOCK_MAP,
    BLOCK_KEY_TICKS, /* Its first tick needs no earlier one. */
    BLOCK_TICKS,
    BLOCK_END,
    BLOCK_MAP_COPY, /* Of the map that has held since its first tick, in case that is damaged. */
} BlockKind;

typedef struct {
    BlockKind kind;
    int tick_count;
    Tick first_tick;
    uint32_t plain_bytes;
    uint32_t packed_bytes;
    uint32_t packed_crc;
    uint32_t frame_checksum; /* Of its last frame, which shows that the decoder agrees. */
} BlockHeader;

/* From best to worst. */
typedef enum { BLOCK_INTACT, BLOCK_MENDED, BLOCK_BROKEN } BlockHealth;

static inline Tick block_end_tick(const BlockHeader *header)
{
    return header->first_tick + (Tick)header->tick_count;
}

void recording_header_write(uint8_t bytes[RECORDING_HEADER_BYTES]);

/* The error leaves the caller to name the file. */
bool recording_header_check(const uint8_t *bytes, size_t size, Error *error);

/* Whether it names another version. One that is a single bit away from ours is taken for damage. */
bool recording_header_is_later(const uint8_t bytes[RECORDING_HEADER_BYTES]);

/* The block as it is stored, which the caller frees. Fills in the header's packed size and CRC. */
uint8_t *block_pack(BlockHeader header, const uint8_t *plain, size_t *size);

/* These two check a CRC, and use it to put one flipped bit right in a header or a map, on which a
 * whole match can hang. Ticks need no such chance taken with them: the next key block is near. */
BlockHealth block_header_check(uint8_t bytes[BLOCK_HEADER_BYTES]);
BlockHealth block_check(const BlockHeader *header, uint8_t *packed);

/* False if it is damaged or past the limits. */
bool block_header_read(const uint8_t bytes[BLOCK_HEADER_BYTES], BlockHeader *header);

/* `plain` has room for the header's `plain_bytes`. False if it is damaged. */
bool block_unpack(const BlockHeader *header, const uint8_t *packed, uint8_t *plain);
