/* Holds unreliable packets from their sending to the next flush, side by side. ENet would allocate
 * each one, in a size that the allocator has no quick path for. Private to this folder. */
#pragma once

#include "protocol/transport/udp_socket.h"

typedef struct {
    uint8_t *bytes;
    size_t capacity;
    size_t used;
    int packet_count; /* That ENet has yet to let go of. */
} UdpTray;

UdpTray udp_tray_make(size_t capacity);

/* After ENet's host, which may still hold packets. */
void udp_tray_release(UdpTray *tray);

/* A copy as a packet, or NULL. If the tray is full, ENet allocates it after all. */
ENetPacket *udp_tray_pack(UdpTray *tray, const void *data, size_t size);
