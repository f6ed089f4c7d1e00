#include "protocol/transport/enet/fast_path.h"

#include <string.h>

/* In the first two bytes, above the slot. To ENet these say "compressed", which it never sends. */
enum {
    MARK_BITS = 0xF000,
    MARK_ALONE = 0x4000,
    MARK_WITH_RIDER = 0x5000,
};

static void put_16(uint8_t *bytes, size_t value)
{
    bytes[0] = (uint8_t)(value >> 8);
    bytes[1] = (uint8_t)value;
}

static uint16_t get_16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

size_t fast_path_write_header(uint8_t bytes[FAST_HEADER_BYTES_WITH_RIDER], FastHeader header,
                              size_t packet_size, bool has_rider)
{
    put_16(bytes, (has_rider ? MARK_WITH_RIDER : MARK_ALONE) | header.slot);
    put_16(bytes + 2, header.number);
    memcpy(bytes + 4, &header.connection, sizeof header.connection);
    put_16(bytes + FAST_HEADER_BYTES, packet_size);
    return has_rider ? FAST_HEADER_BYTES_WITH_RIDER : FAST_HEADER_BYTES;
}

bool fast_path_read(const uint8_t *data, size_t size, FastDatagram *datagram)
{
    const int mark = size > FAST_HEADER_BYTES ? get_16(data) & MARK_BITS : 0;
    const size_t header_size =
        mark == MARK_ALONE ? FAST_HEADER_BYTES : FAST_HEADER_BYTES_WITH_RIDER;
    if ((mark != MARK_ALONE && mark != MARK_WITH_RIDER) || size <= header_size) {
        return false;
    }
    const size_t rest = size - header_size;
    const size_t packet_size = mark == MARK_ALONE ? rest : get_16(data + FAST_HEADER_BYTES);
    if (packet_size == 0 || packet_size > rest) {
        return false;
    }
    *datagram = (FastDatagram){{.slot = get_16(data) & (uint16_t)~MARK_BITS, get_16(data + 2)},
                               data + header_size,
                               packet_size,
                               rest - packet_size};
    memcpy(&datagram->header.connection, data + 4, sizeof datagram->header.connection);
    return true;
}
