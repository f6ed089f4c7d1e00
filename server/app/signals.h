/* The signals that ask a server to stop, each of which stops the loop, and SIGHUP. */
#pragma once

#include <uv.h>

typedef struct {
    uv_signal_t interrupt;
    uv_signal_t terminate;
    uv_signal_t hang_up;
} Signals;

void signals_watch(Signals *signals, uv_loop_t *loop);

/* From now on SIGHUP calls this, with `context` as the handle's data, and stops nothing. */
void signals_on_hang_up(Signals *signals, uv_signal_cb callback, void *context);

/* For a server that is stopping already, which a late SIGTERM would otherwise kill with its
 * recording half written. A second Ctrl+C still does. */
void signals_ignore_terminate(Signals *signals);
