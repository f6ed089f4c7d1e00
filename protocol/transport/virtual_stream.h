/* The reliable channel of a virtual connection: messages are split, resent until acknowledged, and
 * put together again in order. Private to this folder. */
#pragma once

#include "protocol/transport/virtual_wire.h"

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
