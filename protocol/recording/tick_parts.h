/* A recorded tick is a count of parts, and then each part behind its length. */
#pragma once

#include "protocol/messages/bits.h"

/* The order is in files: add at the end. A reader skips parts that it does not know. */
typedef enum { PART_MESSAGES, PART_ENTITIES, PART_PLAYERS, PART_COUNT } TickPart;

/* No count and lengths take more. */
enum { TICK_PARTS_OVERHEAD_BYTES = 8 * (PART_COUNT + 1) };

void tick_parts_write(BitWriter *writer, const BitWriter parts[PART_COUNT]);

/* False if the tick is malformed. */
bool tick_parts_read(BitReader *reader, BitReader parts[PART_COUNT]);
