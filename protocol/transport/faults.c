#include "protocol/transport/faults.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

enum {
    REORDER_DELAY_MS = 40 /* Over two ticks, so that a later snapshot or input passes. */
};

static bool happens(FaultyLink *link, double percent)
{
    return percent > 0 && rng_chance(&link->rng, (float)(percent / 100));
}

/* Bursts are Gilbert's two-state chain, whose odds are set to keep the mean loss as asked. */
static bool draw_loss(FaultyLink *link)
{
    const Faults *faults = &link->faults;
    if (faults->burst_datagrams <= 1 || faults->loss_percent >= 100) {
        return happens(link, faults->loss_percent);
    }
    double leave_percent = 100 / faults->burst_datagrams;
    double enter_percent = leave_percent * faults->loss_percent / (100 - faults->loss_percent);
    link->in_burst = link->in_burst ? !happens(link, leave_percent) : happens(link, enter_percent);
    return link->in_burst;
}

static uint64_t draw_delay_ns(FaultyLink *link)
{
    const Faults *faults = &link->faults;
    double delay_ms = faults->latency_ms + faults->jitter_ms * rng_range(&link->rng, -1, 1);
    if (happens(link, faults->reorder_percent)) {
        delay_ms += REORDER_DELAY_MS;
    }
    return delay_ms > 0 ? (uint64_t)(delay_ms * 1e6) : 0;
}

FaultyLink faulty_link_make(Faults faults, uint64_t seed)
{
    return (FaultyLink){.faults = faults, .rng = rng_make(seed)};
}

Fate faulty_link_draw(FaultyLink *link)
{
    if (link->faults.partitioned || draw_loss(link)) {
        return (Fate){0};
    }
    Fate fate = {.copies = happens(link, link->faults.duplicate_percent) ? 2 : 1};
    for (int i = 0; i < fate.copies; i++) {
        fate.delay_ns[i] = draw_delay_ns(link);
    }
    return fate;
}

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

void delay_queue_push(DelayQueue *queue, uint64_t due_ns, void *item)
{
    DelayedItem added = {due_ns, queue->pushed++, item};
    queue->heap = memory_reserve(queue->heap, &queue->capacity, queue->count + 1, sizeof added);
    int hole = queue->count++;
    while (hole > 0 && is_before(added, queue->heap[(hole - 1) / 2])) {
        queue->heap[hole] = queue->heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    queue->heap[hole] = added;
}

void delay_queue_push_copy(DelayQueue *queue, uint64_t due_ns, const void *item, size_t size)
{
    delay_queue_push(queue, due_ns, memcpy(memory_alloc(1, size), item, size));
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
