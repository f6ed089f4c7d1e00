/* A one-shot timer on the monotonic clock, finer than libuv's whole milliseconds where the system
 * has one. */
#pragma once

#include <stdint.h>
#include <uv.h>

typedef struct {
    void (*ring)(void *context);
    void *context;
    int timer_fd; /* Negative where the libuv timer stands in. */
    uv_poll_t poll;
    uv_timer_t timer;
} Alarm;

void alarm_open(Alarm *alarm, uv_loop_t *loop, void (*ring)(void *context), void *context);

/* Call it once the loop's handles are closed. */
void alarm_close(Alarm *alarm);

/* In uv_hrtime's terms. Even for a time that has passed, the loop serves its I/O before it rings.
 * It may ring up to a millisecond early. */
void alarm_set(Alarm *alarm, uint64_t deadline_ns);
