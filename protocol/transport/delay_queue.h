/* Datagrams in flight, which come out in order of their due times and, on a tie, of arrival. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct DelayedItem DelayedItem;

/* All zero is an empty queue. */
typedef struct {
    DelayedItem *heap;
    int count;
    int capacity;
    uint64_t pushed;
} DelayQueue;

void delay_queue_release(DelayQueue *queue);

void delay_queue_push_copy(DelayQueue *queue, uint64_t due_ns, const void *item, size_t size);

/* NULL if nothing is due. The caller frees it. */
void *delay_queue_pop(DelayQueue *queue, uint64_t now_ns);

/* UINT64_MAX if the queue is empty. */
uint64_t delay_queue_next_due_ns(const DelayQueue *queue);
