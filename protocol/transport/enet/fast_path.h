/* The datagram of an unreliable packet, which goes round ENet: its queues, allocations and checksum
 * would cost more than the rest of a snapshot's way. What ENet has for the same peer, such as an
 * acknowledgement or a ping, rides behind the packet. Private to this folder. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FAST_HEADER_BYTES = 8,
    FAST_HEADER_BYTES_WITH_RIDER = 10,
};

typedef struct {
    uint16_t slot;       /* The receiver's, in ENet. */
    uint16_t number;     /* The low bits of a count of packets. */
    uint32_t connection; /* ENet's id for it, as on the wire. */
} FastHeader;

typedef struct {
    FastHeader header;
    const uint8_t *packet;
    size_t packet_size;
    size_t rider_size; /* Of ENet's datagram after the packet, or 0. */
} FastDatagram;

/* Returns the header's size. */
size_t fast_path_write_header(uint8_t bytes[FAST_HEADER_BYTES_WITH_RIDER], FastHeader header,
                              size_t packet_size, bool has_rider);

/* False for any other datagram. */
bool fast_path_read(const uint8_t *data, size_t size, FastDatagram *datagram);
