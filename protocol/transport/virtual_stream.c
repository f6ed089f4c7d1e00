#include "protocol/transport/virtual_stream.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/math/scalar.h"

enum {
    WINDOW_BYTES = 64 * 1024, /* As in ENet. */
    RESEND_MARGIN_MS = 20,
};

struct Fragment {
    Fragment *next;
    uint64_t resend_ns;
    int wait_ms; /* 0 until it is first sent. */
    Datagram datagram;
};

static void remove_fragment(Fragment **link)
{
    Fragment *removed = *link;
    *link = removed->next;
    free(removed);
}

static int next_wait_ms(int last_wait_ms, int round_trip_ms)
{
    int first_wait_ms = round_trip_ms + round_trip_ms / 4 + RESEND_MARGIN_MS;
    return max_int(first_wait_ms, min_int(2 * last_wait_ms, TRANSPORT_RESEND_INTERVAL_MS));
}

/* 0 unless every fragment of it is here. */
static size_t next_message_size(const VirtualStream *stream)
{
    size_t size = 0;
    uint64_t number = stream->fragments_taken;
    for (Fragment *at = stream->arrived; at && at->datagram.header.number == number++;
         at = at->next) {
        size += at->datagram.header.size;
        if (at->datagram.header.ends_message) {
            return size;
        }
    }
    return 0;
}

void virtual_stream_release(VirtualStream *stream)
{
    while (stream->unacknowledged) {
        remove_fragment(&stream->unacknowledged);
    }
    while (stream->arrived) {
        remove_fragment(&stream->arrived);
    }
    *stream = (VirtualStream){0};
}

void virtual_stream_queue(VirtualStream *stream, const uint8_t *message, size_t size)
{
    stream->queued_bytes += size;
    for (size_t offset = 0; offset < size; offset += DATAGRAM_BYTES_MAX) {
        bool last = size - offset <= DATAGRAM_BYTES_MAX;
        Fragment *fragment = NEW(Fragment);
        fragment->datagram.header = (DatagramHeader){
            .kind = DATAGRAM_FRAGMENT,
            .number = stream->fragments_queued++,
            .ends_message = last,
            .size = last ? size - offset : DATAGRAM_BYTES_MAX,
        };
        memcpy(fragment->datagram.bytes, message + offset, fragment->datagram.header.size);
        *(stream->newest ? &stream->newest->next : &stream->unacknowledged) = fragment;
        stream->newest = fragment;
    }
}

void virtual_stream_transmit(VirtualStream *stream, uint64_t now_ns, int round_trip_ms,
                             FragmentSender *send, void *context)
{
    size_t window_bytes = 0;
    for (Fragment *at = stream->unacknowledged; at && window_bytes < WINDOW_BYTES; at = at->next) {
        window_bytes += at->datagram.header.size;
        if (now_ns >= at->resend_ns) {
            at->wait_ms = next_wait_ms(at->wait_ms, round_trip_ms);
            at->resend_ns = now_ns + (uint64_t)at->wait_ms * TRANSPORT_NS_PER_MS;
            send(context, &at->datagram);
        }
    }
}

void virtual_stream_acknowledge(VirtualStream *stream, uint64_t number)
{
    Fragment *before = NULL;
    Fragment **link = &stream->unacknowledged;
    while (*link && (*link)->datagram.header.number < number) {
        before = *link;
        link = &before->next;
    }
    if (*link && (*link)->datagram.header.number == number) {
        stream->queued_bytes -= (*link)->datagram.header.size;
        if (*link == stream->newest) {
            stream->newest = before;
        }
        remove_fragment(link);
    }
}

void virtual_stream_receive(VirtualStream *stream, const Datagram *fragment)
{
    uint64_t number = fragment->header.number;
    Fragment **link = &stream->arrived;
    while (*link && (*link)->datagram.header.number < number) {
        link = &(*link)->next;
    }
    if (number < stream->fragments_taken || (*link && (*link)->datagram.header.number == number)) {
        return;
    }
    Fragment *kept = NEW(Fragment);
    memcpy(&kept->datagram, fragment, datagram_memory_bytes(fragment));
    kept->next = *link;
    *link = kept;
}

uint8_t *virtual_stream_take(VirtualStream *stream, size_t *size)
{
    *size = next_message_size(stream);
    if (*size == 0) {
        return NULL;
    }
    uint8_t *message = memory_alloc(*size, 1);
    for (size_t offset = 0; offset < *size; stream->fragments_taken++) {
        const Datagram *fragment = &stream->arrived->datagram;
        memcpy(message + offset, fragment->bytes, fragment->header.size);
        offset += fragment->header.size;
        remove_fragment(&stream->arrived);
    }
    return message;
}
