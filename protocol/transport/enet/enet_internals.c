#include "protocol/transport/enet/enet_internals.h"

#include <stddef.h>
#include <string.h>

#include <enet/time.h>

#include "protocol/transport/transport.h"

enum {
    /* Enough for the largest message at the smallest MTU. */
    FRAGMENTS_MAX = 2 * TRANSPORT_RELIABLE_BYTES_MAX / ENET_PROTOCOL_MINIMUM_MTU,
    /* Reliable commands that may wait behind a missing one. */
    SEQUENCE_LEAD_MAX = 1024,
    CHECKSUM_BYTES = sizeof(enet_uint32),
};

static bool is_near(const ENetPeer *peer, uint8_t channel, uint16_t wire_sequence)
{
    if (channel >= peer->channelCount) {
        return true; /* ENet refuses it. */
    }
    uint16_t delivered = peer->channels[channel].incomingReliableSequenceNumber;
    uint16_t lead = (uint16_t)(ENET_NET_TO_HOST_16(wire_sequence) - delivered);
    bool is_resend = lead > INT16_MAX;
    return is_resend || lead <= SEQUENCE_LEAD_MAX;
}

static bool is_allowed(const ENetPeer *peer, const ENetProtocol *command, size_t *data_bytes)
{
    uint8_t channel = command->header.channelID;
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        *data_bytes = ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
        return is_near(peer, channel, command->header.reliableSequenceNumber);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        *data_bytes = ENET_NET_TO_HOST_16(command->sendFragment.dataLength);
        return is_near(peer, channel, command->sendFragment.startSequenceNumber) &&
               ENET_NET_TO_HOST_32(command->sendFragment.fragmentCount) <= FRAGMENTS_MAX;
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        return false;
    default:
        return true;
    }
}

static bool are_allowed(const ENetPeer *peer, const uint8_t *data, size_t size, size_t offset)
{
    while (offset < size) {
        if ((data[offset] & ENET_PROTOCOL_COMMAND_MASK) >= ENET_PROTOCOL_COMMAND_COUNT) {
            return false;
        }
        size_t command_bytes = enet_protocol_command_size(data[offset]);
        if (command_bytes == 0 || command_bytes > size - offset) {
            return false;
        }
        ENetProtocol command = {0};
        memcpy(&command, data + offset, command_bytes);
        size_t data_bytes = 0;
        if (!is_allowed(peer, &command, &data_bytes)) {
            return false;
        }
        offset += command_bytes + data_bytes;
    }
    return true;
}

/* Returns where the commands start, or 0 if the datagram is too short to have a header. */
static size_t read_header(const ENetHost *host, size_t *slot)
{
    const uint8_t *data = host->receivedData;
    if (host->receivedDataLength < offsetof(ENetProtocolHeader, sentTime)) {
        return 0;
    }
    unsigned header = (unsigned)data[0] << 8 | data[1];
    *slot = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    size_t header_bytes = header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME
                              ? sizeof(ENetProtocolHeader)
                              : offsetof(ENetProtocolHeader, sentTime);
    header_bytes += CHECKSUM_BYTES;
    return header_bytes <= host->receivedDataLength ? header_bytes : 0;
}

void internals_keep_last(ENetHost *host, size_t size)
{
    host->receivedData += host->receivedDataLength - size;
    host->receivedDataLength = size;
}

bool internals_is_connect(const ENetHost *host, ENetProtocolConnect *request)
{
    size_t slot = 0;
    size_t offset = read_header(host, &slot);
    if (offset == 0 || slot != ENET_PROTOCOL_MAXIMUM_PEER_ID ||
        host->receivedDataLength - offset < sizeof *request) {
        return false;
    }
    memcpy(request, host->receivedData + offset, sizeof *request);
    return (request->header.command & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_CONNECT;
}

void internals_repeat_connect(ENetPeer *peer, uint32_t data)
{
    ENetList *const lists[] = {&peer->sentReliableCommands, &peer->outgoingCommands};
    for (int i = 0; i < 2; i++) {
        if (!enet_list_empty(lists[i])) {
            ENetOutgoingCommand *command = enet_list_front(lists[i]);
            command->command.connect.data = ENET_HOST_TO_NET_32(data);
            command->roundTripTimeout = 0;
            peer->nextTimeout = command->sentTime;
        }
    }
}

EnetRefusal internals_refusal(const ENetProtocolConnect *request, uint32_t reason)
{
    const ENetProtocolDisconnect command = {
        {ENET_PROTOCOL_COMMAND_DISCONNECT | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED, 0xFF, 0},
        ENET_HOST_TO_NET_32(reason)};
    const enet_uint16 slot =
        request->outgoingPeerID & ENET_HOST_TO_NET_16(ENET_PROTOCOL_MAXIMUM_PEER_ID);
    EnetRefusal refusal;
    memcpy(refusal.bytes, &slot, sizeof slot);
    memcpy(refusal.bytes + sizeof slot, &request->connectID, CHECKSUM_BYTES);
    memcpy(refusal.bytes + sizeof slot + CHECKSUM_BYTES, &command, sizeof command);
    const enet_uint32 checksum =
        enet_crc32(&(ENetBuffer){.data = &refusal, .dataLength = sizeof refusal}, 1);
    memcpy(refusal.bytes + sizeof slot, &checksum, CHECKSUM_BYTES);
    return refusal;
}

bool internals_is_harmless(const ENetHost *host)
{
    size_t slot = 0;
    size_t offset = read_header(host, &slot);
    /* Only a connect names no slot, and that must come through internals_is_connect. */
    return offset > 0 && slot < host->peerCount &&
           are_allowed(&host->peers[slot], host->receivedData, host->receivedDataLength, offset);
}

bool internals_is_for(const ENetPeer *peer, const uint8_t *header)
{
    return (((unsigned)header[0] << 8 | header[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID) ==
           peer->outgoingPeerID;
}

bool internals_take_heard(ENetPeer *peer)
{
    bool heard = peer->incomingDataTotal > 0;
    peer->incomingDataTotal = 0;
    return heard;
}

void internals_limit_back_off(ENetPeer *peer)
{
    enet_uint32 limit_ms = peer->roundTripTime + 4 * peer->roundTripTimeVariance;
    if (peer->state != ENET_PEER_STATE_CONNECTED || limit_ms < TRANSPORT_RESEND_INTERVAL_MS) {
        limit_ms = TRANSPORT_RESEND_INTERVAL_MS;
    }
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent); at = at->next) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        if (command->roundTripTimeout > limit_ms) {
            command->roundTripTimeout = limit_ms;
        }
        enet_uint32 resend_time = command->sentTime + command->roundTripTimeout;
        if (ENET_TIME_LESS(resend_time, peer->nextTimeout)) {
            peer->nextTimeout = resend_time;
        }
    }
}
