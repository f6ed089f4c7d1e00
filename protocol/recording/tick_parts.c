#include "protocol/recording/tick_parts.h"

/* Numbers below 128 then fill exactly one byte, which keeps the parts aligned for the compressor.
 */
enum { LENGTH_ORDER = 7 };

void tick_parts_write(BitWriter *writer, const BitWriter parts[PART_COUNT])
{
    bits_write_unsigned(writer, PART_COUNT, LENGTH_ORDER);
    for (int part = 0; part < PART_COUNT; part++) {
        size_t size = bits_written_bytes(&parts[part]);
        bits_write_unsigned(writer, (uint32_t)size, LENGTH_ORDER);
        bits_write_bytes(writer, parts[part].data, size);
    }
}

bool tick_parts_read(BitReader *reader, BitReader parts[PART_COUNT])
{
    uint32_t count = bits_read_unsigned(reader, LENGTH_ORDER);
    for (uint32_t part = 0; part < count && !reader->failed; part++) {
        size_t size = bits_read_unsigned(reader, LENGTH_ORDER);
        const uint8_t *bytes = bits_read_bytes(reader, size);
        if (part < PART_COUNT) {
            parts[part] = bit_reader(bytes, size);
        }
    }
    return !reader->failed && count >= PART_COUNT;
}
