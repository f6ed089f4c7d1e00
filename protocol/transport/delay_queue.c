#include "protocol/transport/delay_queue.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

struct DelayedItem {
    uint64_t due_ns;
    uint64_t order;
    void *copy;
};

static bool is_before(DelayedItem a, DelayedItem b)
{
    return a.due_ns != b.due_ns ? a.due_ns < b.due_ns : a.order < b.order;
}

void delay_queue_release(DelayQueue *queue)
{
    for (int i = 0; i < queue->count; i++) {
        free(queue->heap[i].copy);
    }
    free(queue->heap);
    *queue = (DelayQueue){0};
}

void delay_queue_push_copy(DelayQueue *queue, uint64_t due_ns, const void *item, size_t size)
{
    DelayedItem added = {due_ns, queue->pushed++, memcpy(memory_alloc(1, size), item, size)};
    queue->heap = memory_reserve(queue->heap, &queue->capacity, queue->count + 1, sizeof added);
    int hole = queue->count++;
    while (hole > 0 && is_before(added, queue->heap[(hole - 1) / 2])) {
        queue->heap[hole] = queue->heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    queue->heap[hole] = added;
}

void *delay_queue_pop(DelayQueue *queue, uint64_t now_ns)
{
    if (queue->count == 0 || queue->heap[0].due_ns > now_ns) {
        return NULL;
    }
    void *due = queue->heap[0].copy;
    DelayedItem last = queue->heap[--queue->count];
    int hole = 0;
    for (int child = 1; child < queue->count; child = 2 * hole + 1) {
        if (child + 1 < queue->count && is_before(queue->heap[child + 1], queue->heap[child])) {
            child++;
        }
        if (!is_before(queue->heap[child], last)) {
            break;
        }
        queue->heap[hole] = queue->heap[child];
        hole = child;
    }
    queue->heap[hole] = last;
    return due;
}

uint64_t delay_queue_next_due_ns(const DelayQueue *queue)
{
    return queue->count > 0 ? queue->heap[0].due_ns : UINT64_MAX;
}
