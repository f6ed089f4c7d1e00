/* What a client sends on each tick: its recent inputs, and the newest snapshot that it holds. */
#pragma once

#include "protocol/messages/bits.h"
#include "shared/game/input.h"
#include "shared/game/units.h"

enum {
    INPUT_PACKET_INPUTS_MAX = 12,
    INPUT_PACKET_BYTES_MAX = 256,
    INPUT_LEAD_MAX_TICKS = 127, /* The server ignores an input for a tick further ahead. */
};

typedef struct {
    /* The newest snapshot held. Otherwise none before that tick is, which asks for a full one. */
    bool has_snapshot;
    Tick snapshot_tick;
    Tick first_tick; /* Of inputs[0]. The others follow it tick by tick. */
    int count;
    Input inputs[INPUT_PACKET_INPUTS_MAX];
} InputPacket;

typedef enum {
    INPUT_PACKET_READ,
    INPUT_PACKET_UNKNOWN, /* Another kind of packet, from a newer client. */
    INPUT_PACKET_MALFORMED,
} InputPacketResult;

void input_packet_write(BitWriter *writer, const InputPacket *packet);

/* `now` is the reader's own tick. */
InputPacketResult input_packet_read(BitReader *reader, Tick now, InputPacket *packet);
