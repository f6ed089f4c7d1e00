#include "protocol/transport/enet/send_queue.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/math/scalar.h"

typedef struct {
    int start; /* In the queue's bytes. */
    int size;
} Span;

/* One datagram. Either part may be empty. */
typedef struct {
    Addressee addressee;
    FastHeader header;
    Span packet; /* After room for its header. */
    Span rider;
} Entry;

struct SendQueue {
    Entry *entries;
    int count;
    int capacity;
    int *latest; /* By peer: the index of its last entry, if that entry is still its own. */
    uint8_t *bytes;
    int byte_count;
    int byte_capacity;
};

SendQueue *send_queue_create(int peer_limit)
{
    SendQueue *queue = NEW(SendQueue);
    queue->latest = NEW_ARRAY(int, peer_limit);
    return queue;
}

void send_queue_destroy(SendQueue *queue)
{
    free(queue->entries);
    free(queue->latest);
    free(queue->bytes);
    free(queue);
}

static Span take_room(SendQueue *queue, int gap, size_t size)
{
    const Span span = {queue->byte_count + gap, (int)size};
    queue->byte_count = span.start + span.size;
    queue->bytes = memory_reserve(queue->bytes, &queue->byte_capacity, queue->byte_count, 1);
    return span;
}

/* Only the peer's latest entry is joined, so that its datagrams keep their order. */
static Entry *entry_for(SendQueue *queue, const Addressee *addressee, bool is_rider, size_t size)
{
    if (addressee->peer != PEER_NONE) {
        int *latest = &queue->latest[addressee->peer];
        Entry *entry = *latest < queue->count ? &queue->entries[*latest] : NULL;
        if (entry != NULL && entry->addressee.peer == addressee->peer &&
            entry->addressee.connection == addressee->connection &&
            (is_rider ? entry->rider : entry->packet).size == 0 &&
            FAST_HEADER_BYTES_WITH_RIDER + entry->packet.size + entry->rider.size + size <=
                addressee->datagram_bytes_max) {
            return entry;
        }
        *latest = queue->count;
    }
    queue->entries =
        memory_reserve(queue->entries, &queue->capacity, queue->count + 1, sizeof(Entry));
    queue->entries[queue->count] = (Entry){.addressee = *addressee};
    return &queue->entries[queue->count++];
}

void send_queue_add_packet(SendQueue *queue, const Addressee *addressee, FastHeader header,
                           const void *data, size_t size)
{
    Entry *entry = entry_for(queue, addressee, false, size);
    entry->header = header;
    entry->packet = take_room(queue, FAST_HEADER_BYTES_WITH_RIDER, size);
    memcpy(queue->bytes + entry->packet.start, data, size);
}

void send_queue_add_rider(SendQueue *queue, const Addressee *addressee, const struct iovec *parts,
                          size_t part_count)
{
    size_t size = 0;
    for (size_t i = 0; i < part_count; i++) {
        size += parts[i].iov_len;
    }
    Entry *entry = entry_for(queue, addressee, true, size);
    entry->rider = take_room(queue, 0, size);
    uint8_t *next = queue->bytes + entry->rider.start;
    for (size_t i = 0; i < part_count; i++) {
        memcpy(next, parts[i].iov_base, parts[i].iov_len);
        next += parts[i].iov_len;
    }
}

static OutgoingDatagram datagram_of(const SendQueue *queue, const Entry *entry)
{
    OutgoingDatagram datagram = {.to = entry->addressee.address,
                                 .from_ip = entry->addressee.from_ip};
    if (entry->packet.size > 0) {
        uint8_t header[FAST_HEADER_BYTES_WITH_RIDER];
        const size_t header_size = fast_path_write_header(
            header, entry->header, (size_t)entry->packet.size, entry->rider.size > 0);
        uint8_t *start = queue->bytes + entry->packet.start - header_size;
        memcpy(start, header, header_size);
        datagram.parts[datagram.part_count++] =
            (struct iovec){start, header_size + entry->packet.size};
    }
    if (entry->rider.size > 0) {
        datagram.parts[datagram.part_count++] =
            (struct iovec){queue->bytes + entry->rider.start, (size_t)entry->rider.size};
    }
    return datagram;
}

typedef struct {
    const SendQueue *queue;
    ENetSocket socket;
    TransportCounters *counters; /* By worker. */
} Flush;

static void send_batch(void *context, int worker, int item)
{
    const Flush *flush = context;
    const int first = item * UDP_BATCH_MAX;
    const int count = min_int(flush->queue->count - first, UDP_BATCH_MAX);
    OutgoingDatagram batch[UDP_BATCH_MAX];
    for (int i = 0; i < count; i++) {
        batch[i] = datagram_of(flush->queue, &flush->queue->entries[first + i]);
    }
    udp_socket_send_batch(flush->socket, batch, count, &flush->counters[worker]);
}

void send_queue_flush(SendQueue *queue, ENetSocket socket, Workers *workers,
                      TransportCounters *counters)
{
    if (queue->count == 0) {
        return;
    }
    TransportCounters sent[WORKERS_MAX];
    memset(sent, 0, (size_t)workers_count(workers) * sizeof *sent);
    workers_run(workers, send_batch, &(Flush){queue, socket, sent},
                (queue->count + UDP_BATCH_MAX - 1) / UDP_BATCH_MAX, 1);
    for (int i = 0; i < workers_count(workers); i++) {
        counters->sent_bytes += sent[i].sent_bytes;
        counters->sent_datagrams += sent[i].sent_datagrams;
        counters->socket_errors += sent[i].socket_errors;
    }
    queue->count = 0;
    queue->byte_count = 0;
}
