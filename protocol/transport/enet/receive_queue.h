/* Unreliable packets, from the moment that ENet reads them until they are polled. Private to this
 * folder. */
#pragma once

#include <string.h>

#include "protocol/transport/address.h"
#include "protocol/transport/enet/fast_path.h"
#include "shared/base/memory.h"

typedef struct {
    Address from;
    FastHeader header;
    uint32_t size;
} Arrival;

/* All zero is empty. Each Arrival is followed by its bytes. */
typedef struct {
    uint8_t *bytes;
    int count;
    int capacity;
    int next;
} ReceiveQueue;

static inline void receive_queue_add(ReceiveQueue *queue, Arrival arrival, const uint8_t *packet)
{
    if (queue->next == queue->count) {
        queue->next = queue->count = 0;
    }
    const int start = queue->count;
    queue->count += (int)(sizeof arrival + arrival.size);
    queue->bytes = memory_reserve(queue->bytes, &queue->capacity, queue->count, 1);
    memcpy(queue->bytes + start, &arrival, sizeof arrival);
    memcpy(queue->bytes + start + sizeof arrival, packet, arrival.size);
}

/* The packet, valid until the next is added. NULL if there is none. */
static inline const uint8_t *receive_queue_take(ReceiveQueue *queue, Arrival *arrival)
{
    if (queue->next == queue->count) {
        return NULL;
    }
    const uint8_t *start = queue->bytes + queue->next;
    memcpy(arrival, start, sizeof *arrival);
    queue->next += (int)(sizeof *arrival + arrival->size);
    return start + sizeof *arrival;
}
