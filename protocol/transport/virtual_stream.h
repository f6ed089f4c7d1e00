/* The datagrams of the virtual network, and its reliable channel: messages are split, resent until
 * acknowledged, and put together again in order. Private to this folder. */
#pragma once

#include "protocol/transport/transport.h"

enum {
    DATAGRAM_BYTES_MAX = 1164 /* Where ENet splits a message. */
};

typedef enum {
    DATAGRAM_CONNECT,
    DATAGRAM_ACCEPT,
    DATAGRAM_PING,
    DATAGRAM_PONG,
    DATAGRAM_UNRELIABLE,
    DATAGRAM_FRAGMENT,
    DATAGRAM_ACK,
    DATAGRAM_GOODBYE,
    DATAGRAM_GOODBYE_ACK,
} DatagramKind;

typedef struct {
    DatagramKind kind;
    Address from;
    Address to;
    PeerId from_peer;
    PeerId to_peer;
    uint64_t connection; /* Tells this use of a slot from earlier ones. */
    uint64_t number;     /* A sequence number, a ping's time or a goodbye's reason. */
    bool ends_message;
    size_t size;
} DatagramHeader;

/* Copies hold only the bytes in use. */
typedef struct {
    DatagramHeader header;
    uint8_t bytes[DATAGRAM_BYTES_MAX];
} Datagram;

static inline size_t datagram_memory_bytes(const Datagram *datagram)
{
    return offsetof(Datagram, bytes) + datagram->header.size;
}

typedef struct Fragment Fragment;

/* All zero is a new stream. */
typedef struct {
    Fragment *unacknowledged; /* In order. */
    Fragment *newest;
    uint64_t fragments_queued;
    size_t queued_bytes;
    Fragment *arrived; /* In order, and maybe with gaps. */
    uint64_t fragments_taken;
} VirtualStream;

typedef void FragmentSender(void *context, Datagram *fragment);

void virtual_stream_release(VirtualStream *stream);

void virtual_stream_queue(VirtualStream *stream, const uint8_t *message, size_t size);

/* Sends each fragment within the window that is new or whose acknowledgement is overdue. */
void virtual_stream_transmit(VirtualStream *stream, uint64_t now_ns, int round_trip_ms,
                             FragmentSender *send, void *context);

void virtual_stream_acknowledge(VirtualStream *stream, uint64_t number);

void virtual_stream_receive(VirtualStream *stream, const Datagram *fragment);

/* The next message, which the caller frees, or NULL if it is not yet whole. */
uint8_t *virtual_stream_take(VirtualStream *stream, size_t *size);
