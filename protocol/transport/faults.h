/* What a bad link does to datagrams. The virtual network and the relay share this one model. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "shared/math/rng.h"

/* One direction of a link. All zero is a perfect one. */
typedef struct {
    double loss_percent;
    double burst_datagrams; /* The mean length of a run of losses. Up to 1, they are independent. */
    double latency_ms;
    double jitter_ms; /* Each delay is uniform within this much either side of the latency. */
    double duplicate_percent;
    double reorder_percent; /* These are held back long enough for later ones to pass. */
    bool partitioned;       /* Nothing gets through. */
} Faults;

typedef struct {
    Faults faults; /* May be changed at any time. */
    Rng rng;
    bool in_burst;
} FaultyLink;

enum { FATE_COPIES_MAX = 2 };

typedef struct {
    int copies; /* 0 if lost. */
    uint64_t delay_ns[FATE_COPIES_MAX];
} Fate;

FaultyLink faulty_link_make(Faults faults, uint64_t seed);

/* What becomes of the next datagram. */
Fate faulty_link_draw(FaultyLink *link);

typedef struct DelayedItem DelayedItem;

/* Datagrams in flight, which come out in order of their due times and, on a tie, of arrival. All
 * zero is an empty queue. */
typedef struct {
    DelayedItem *heap;
    int count;
    int capacity;
    uint64_t pushed;
} DelayQueue;

void delay_queue_release(DelayQueue *queue);

/* Takes over `item`, which came from memory_alloc. */
void delay_queue_push(DelayQueue *queue, uint64_t due_ns, void *item);

void delay_queue_push_copy(DelayQueue *queue, uint64_t due_ns, const void *item, size_t size);

/* NULL if nothing is due. The caller frees it. */
void *delay_queue_pop(DelayQueue *queue, uint64_t now_ns);

/* UINT64_MAX if the queue is empty. */
uint64_t delay_queue_next_due_ns(const DelayQueue *queue);
