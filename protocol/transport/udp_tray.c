#include "protocol/transport/udp_tray.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

/* A sequenced packet would be dropped if overtaken, and every 65,536th would turn reliable and hold
 * up those behind it. */
enum { UNRELIABLE = ENET_PACKET_FLAG_UNSEQUENCED };

UdpTray udp_tray_make(size_t capacity)
{
    return (UdpTray){.bytes = NEW_ARRAY(uint8_t, capacity), .capacity = capacity};
}

void udp_tray_release(UdpTray *tray)
{
    free(tray->bytes);
}

static void take_off(ENetPacket *packet)
{
    UdpTray *tray = packet->userData;
    if (--tray->packet_count == 0) {
        tray->used = 0;
    }
}

ENetPacket *udp_tray_pack(UdpTray *tray, const void *data, size_t size)
{
    if (size > tray->capacity - tray->used) {
        return enet_packet_create(data, size, UNRELIABLE);
    }
    uint8_t *copy = memcpy(tray->bytes + tray->used, data, size);
    ENetPacket *packet = enet_packet_create(copy, size, UNRELIABLE | ENET_PACKET_FLAG_NO_ALLOCATE);
    if (packet) {
        packet->userData = tray;
        packet->freeCallback = take_off;
        tray->used += size;
        tray->packet_count++;
    }
    return packet;
}
