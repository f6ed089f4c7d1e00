#include "server/io/alarm.h"

#include <stdbool.h>

#ifdef __linux__
#include <sys/timerfd.h>
#include <unistd.h>
#endif

enum {
    NS_PER_MS = 1000 * 1000,
    NS_PER_S = 1000 * NS_PER_MS,
};

#ifdef __linux__

static void on_expiry(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    Alarm *alarm = poll->data;
    uint64_t expiries = 0;
    if (read(alarm->timer_fd, &expiries, sizeof expiries) > 0) {
        alarm->ring(alarm->context);
    }
}

static void open_fine_timer(Alarm *alarm, uv_loop_t *loop)
{
    alarm->timer_fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (alarm->timer_fd >= 0 && uv_poll_init(loop, &alarm->poll, alarm->timer_fd) == 0) {
        alarm->poll.data = alarm;
        uv_poll_start(&alarm->poll, UV_READABLE, on_expiry);
    } else {
        alarm_close(alarm);
    }
}

static bool set_fine_timer(const Alarm *alarm, uint64_t deadline_ns)
{
    const struct itimerspec expiry = {
        .it_value = {(time_t)(deadline_ns / NS_PER_S), (long)(deadline_ns % NS_PER_S)},
    };
    return timerfd_settime(alarm->timer_fd, TFD_TIMER_ABSTIME, &expiry, NULL) == 0;
}

void alarm_close(Alarm *alarm)
{
    if (alarm->timer_fd >= 0) {
        close(alarm->timer_fd);
        alarm->timer_fd = -1;
    }
}

#else

static void open_fine_timer(Alarm *alarm, uv_loop_t *loop)
{
    (void)loop;
    alarm->timer_fd = -1;
}

static bool set_fine_timer(const Alarm *alarm, uint64_t deadline_ns)
{
    (void)alarm;
    (void)deadline_ns;
    return false;
}

void alarm_close(Alarm *alarm)
{
    (void)alarm;
}

#endif

static void on_timer(uv_timer_t *timer)
{
    const Alarm *alarm = timer->data;
    alarm->ring(alarm->context);
}

void alarm_open(Alarm *alarm, uv_loop_t *loop, void (*ring)(void *context), void *context)
{
    *alarm = (Alarm){.ring = ring, .context = context};
    uv_timer_init(loop, &alarm->timer);
    alarm->timer.data = alarm;
    open_fine_timer(alarm, loop);
}

void alarm_set(Alarm *alarm, uint64_t deadline_ns)
{
    if (set_fine_timer(alarm, deadline_ns)) {
        return;
    }
    uv_update_time(alarm->timer.loop);
    const uint64_t now_ns = uv_hrtime();
    const uint64_t wait_ns = deadline_ns > now_ns ? deadline_ns - now_ns : 0;
    /* Never 0 ms: set from a timer's own callback, that would starve all I/O. */
    uv_timer_start(&alarm->timer, on_timer, wait_ns / NS_PER_MS + 1, 0);
}
